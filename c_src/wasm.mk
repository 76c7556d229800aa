# The WebAssembly modules. Each is c_src/wasm/NAME.c and the sources listed for it here.
#
# They are tracked in git, so that the package installs without Emscripten. File times mean nothing
# in a fresh clone, so each ends with a custom section holding the hash of what it was built from.

STRICT_C := -std=c17 -ffp-contract=off -Ic_src -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
WASM_FLAGS := $(STRICT_C) -flto -DNDEBUG --no-entry -sSTANDALONE_WASM -sTOTAL_STACK=16384

HEAP_FLAGS := -sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc -sINITIAL_MEMORY=131072

LANE_SOURCES := $(wildcard $(addprefix c_src/,*.c base/*.c physics/*.c scenes/*.c paced/*.c))

# The core has the paced loop anyway, so it also stands in for loop.wasm on the site.
core_SOURCES := $(LANE_SOURCES) c_src/wasm/loop.c
# The kernels say what to inline and unroll. Holding the rest back saves a kB; -Os would halve speed.
SPARING := -fno-unroll-loops -mllvm -inline-threshold=25 -Wl,-mllvm,-inline-threshold=25
core_FLAGS := -O2 $(SPARING) -msimd128 -mnontrapping-fptoint -mbulk-memory $(HEAP_FLAGS)

schema_SOURCES := $(LANE_SOURCES)
schema_FLAGS := -Oz

loop_SOURCES := $(wildcard c_src/paced/*.c)
loop_FLAGS := -O2 -sINITIAL_MEMORY=65536

stats_SOURCES := $(wildcard c_src/stats/*.c c_src/paced/*.c)
stats_FLAGS := -O2 $(HEAP_FLAGS)

check_SOURCES := $(wildcard c_src/check/*.c)
check_FLAGS := -O2 -mnontrapping-fptoint $(HEAP_FLAGS)

WASM_NAMES := $(basename $(notdir $(wildcard c_src/wasm/*.c)))
C_INPUTS := $(sort $(shell find c_src -type f))
C_HASH := $(shell cat $(C_INPUTS) | git hash-object --stdin)
STALE_WASM := $(strip $(foreach name,$(WASM_NAMES),\
  $(if $(filter $(C_HASH),$(shell tail -c 40 dist/wasm/$(name).wasm 2>/dev/null)),,$(name))))

.PHONY: wasm wasm-is-current emscripten
wasm: $(STALE_WASM:%=wasm-%)

wasm-%: emscripten
	@mkdir -p dist/wasm
	@echo "emcc dist/wasm/$*.wasm"
	@emcc $(WASM_FLAGS) $($*_FLAGS) c_src/wasm/$*.c $($*_SOURCES) -o dist/wasm/$*.wasm
	@printf '\000\060\007sources%s' $(C_HASH) >> dist/wasm/$*.wasm

emscripten:
	@scripts/need.sh emcc

wasm-is-current:
	@test -z "$(STALE_WASM)" || { echo "Built from other C sources: $(STALE_WASM). Run make wasm and commit dist/wasm."; exit 1; }
