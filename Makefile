.PHONY: acceptance test lint test-windows bench schema dist release

# The main job, on the example. PASS=wip runs the other pass.
acceptance:
	scripts/example -Ppass=$(or $(PASS),gating) acceptance

# Linters, then every test, against real Gradle and Cucumber-JVM.
test: lint
	scripts/test

lint:
	scripts/lint

# The Windows build's tests, under Wine.
test-windows:
	scripts/test-windows

# Speed and memory targets. ONLY=name runs scripts/bench/name_bench.py alone.
bench:
	python3 scripts/bench/main.py $(ONLY)

# Rewrites schema/ from the Go types.
schema:
	scripts/go test ./acceptance-tools/internal/cli -run TestSchemas -update

# Everything that a release publishes.
dist:
	scripts/dist

# Pins that build in pins.json, as VERSION if one is given.
release:
	scripts/release $(VERSION)
