.PHONY: test lint schema bench

# Linters, then every test, against real Gradle and Cucumber-JVM.
test: lint
	scripts/test

lint:
	scripts/lint

# Rewrites schema/ from the Go types.
schema:
	scripts/go test ./acceptance-tools/internal/cli -run TestSchemas -update

# Speed and memory targets. ONLY=name runs scripts/bench/name_bench.py alone.
bench:
	python3 scripts/bench/main.py $(ONLY)
