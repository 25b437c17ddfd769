.PHONY: acceptance test lint test-only test-example test-windows bench generate dist release

# The main job, on the example. PASS=wip runs the other pass.
acceptance:
	scripts/example -Ppass=$(or $(PASS),gating) acceptance

# The linters and every test, side by side.
test:
	$(MAKE) --no-print-directory --jobs=2 --keep-going lint test-only

lint:
	nice scripts/lint

# Against real Gradle and Cucumber-JVM.
test-only:
	scripts/test

# The example's test with all its scenarios, which `make test` has no time for.
test-example:
	scripts/go test -count=1 -timeout 30m ./acceptance-tools/e2e -run TestTheExample -whole-example

# The Windows build's tests, under Wine.
test-windows:
	scripts/test-windows

# Speed and memory targets. ONLY=name runs scripts/bench/name_bench.py alone.
bench:
	python3 scripts/bench/main.py $(ONLY)

# Rewrites the schemas, the example's workflows and the generated parts of the manual.
generate:
	scripts/go test $(addprefix ./acceptance-tools/internal/,cli suite/check setup) -run 'Schemas|Manual|Docs|ShareTheirSources' -update

# Everything that a release publishes. PLATFORMS=linux-amd64 builds only that binary.
dist:
	scripts/dist

# Pins that build in pins.json, as VERSION if one is given.
release:
	scripts/release $(VERSION)
