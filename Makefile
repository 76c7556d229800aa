# make serve   build the site and serve it on loopback
# make test    every check: lint, C, Node and browser tests
# make bench   timings against their budgets; ONLY=name picks one file of tests/bench
# make fuzz    the property tests with FUZZ_SEEDS new seeds, then a minute of libFuzzer on the core
# make soak    twenty minutes of using the playground
# make dist    the static site, with the package's tarball, and the package's files
# make lint    formatters, linters and the type checker; make format applies the formatters

.DEFAULT_GOAL := serve
.PHONY: serve dist lint lint-workflows format test test-c test-node test-browser fuzz fuzz-seeds fuzz-core bench soak modules browsers clean
include c_src/wasm.mk

PORT ?= 8080
ONLY ?= *
BIN := node_modules/.bin
NPM := node_modules/.package-lock.json
C_FILES = $(shell git ls-files -co --exclude-standard '*.c' '*.h' '*.cpp')

serve: dist
	node dist/lib/cli.cjs serve --port $(PORT)

dist: wasm $(NPM)
	node scripts/build.js
	node scripts/tarball.js

# The dist build, and every module of web/ by itself in build/web/ for tests to import.
modules: wasm $(NPM)
	node scripts/build.js --modules

$(NPM): package-lock.json
	@scripts/need.sh npm
	@echo "Installing npm packages"
	npm ci --ignore-scripts

lint: dist
	@scripts/need.sh cc cmocka clang-format clang-tidy
	clang-format --dry-run --Werror $(C_FILES)
	@echo $(filter %.c,$(C_FILES)) | xargs -P2 -n8 sh -c 'clang-tidy --quiet "$$@" -- $(STRICT_C) -fno-caret-diagnostics' clang-tidy
	$(BIN)/biome ci --error-on-warnings
	node scripts/imports.js
	$(BIN)/tsc
	$(BIN)/tsc -p web

# Debian has no actionlint, so this is apart from `make lint`.
ACTIONLINT := $(or $(shell command -v actionlint),build/actionlint/bin/actionlint)
lint-workflows: $(ACTIONLINT)
	$(ACTIONLINT)

build/actionlint/bin/actionlint:
	@command -v micromamba >/dev/null || { echo "Please install actionlint, or micromamba to fetch it."; exit 1; }
	micromamba create -y -q -p ./build/actionlint -c conda-forge actionlint

format: $(NPM)
	@scripts/need.sh clang-format
	@clang-format -i $(C_FILES)
	$(BIN)/biome check --write

test: lint test-c test-node test-browser

SANITIZE := -g -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
NATIVE_OBJECTS := $(patsubst %.c,build/%.o,$(filter-out c_src/wasm/%,$(filter %.c,$(C_INPUTS))))
C_TESTS := $(patsubst %.c,build/%,$(wildcard tests/c/$(ONLY)_test.c))
.SECONDARY: $(NATIVE_OBJECTS)

test-c:
	@scripts/need.sh cc cmocka
	@$(if $(C_TESTS),$(MAKE) --no-print-directory -j2 $(C_TESTS))
	@for test in $(C_TESTS); do $$test || exit 1; done

build/%.o: %.c $(filter-out %.c,$(C_INPUTS))
	@mkdir -p $(@D)
	@$(CC) $(STRICT_C) $(SANITIZE) -c $< -o $@

build/%_test: %_test.c $(NATIVE_OBJECTS) $(wildcard tests/c/*.h)
	@mkdir -p $(@D)
	@$(CC) $(STRICT_C) $(SANITIZE) $< $(NATIVE_OBJECTS) -lcmocka -lm -o $@

build/tests/c/fuzz_test: c_src/wasm/core.c

fuzz: fuzz-seeds fuzz-core

# The seeds count up from FUZZ_SEED, or from the time, so that each search is a new one.
FUZZ_SEEDS ?= 20
SEEDED_TESTS = $(shell grep -lw SEEDED tests/node/$(ONLY).test.js 2>/dev/null)
fuzz-seeds: modules test-c
	@scripts/need.sh cc c++
	@scripts/fuzz.sh $(or $(FUZZ_SEED),$$(date +%s)) $(FUZZ_SEEDS) $(C_TESTS) $(SEEDED_TESTS)

FUZZ_SECONDS ?= 60
fuzz-core:
	@scripts/need.sh clang cmocka
	@mkdir -p build/fuzz/corpus
	clang $(STRICT_C) $(SANITIZE) -fsanitize=fuzzer -DTSL_LIBFUZZER tests/c/fuzz_test.c $(filter-out %/core.c,$(call sources_of,core)) -lcmocka -lm -o build/fuzz/core
	CMOCKA_TEST_ABORT=1 build/fuzz/core -max_total_time=$(FUZZ_SECONDS) -max_len=400 -len_control=0 -timeout=10 -artifact_prefix=build/fuzz/ build/fuzz/corpus

build/tests/c/pinned_test: | build/pinned-hashes.bin
build/pinned-hashes.bin: tests/fixtures/pinned-hashes.json $(wildcard c_src/tables/*) | wasm
	@mkdir -p $(@D)
	@node tests/c/pinned.js $< $@

test-node: modules
	@scripts/need.sh cc c++
	node --test --test-reporter=spec tests/node/$(ONLY).test.js

# One at a time: these tests watch real frames.
test-browser: modules browsers
	node --test --test-reporter=spec --test-concurrency=1 tests/browser/$(ONLY).test.js

browsers:
	@scripts/need.sh chromium firefox WebKitWebDriver xvfb-run

BENCH_NPM := tests/bench/node_modules/.package-lock.json
$(BENCH_NPM): tests/bench/package-lock.json
	npm ci --ignore-scripts --prefix tests/bench

bench: modules browsers $(BENCH_NPM)
	@status=0; for bench in tests/bench/$(ONLY).bench.js; do node $$bench || status=1; done; exit $$status

soak: modules browsers
	node tests/bench/soak.js

clean:
	rm -rf build web/generated dist/lib dist/site dist/types
