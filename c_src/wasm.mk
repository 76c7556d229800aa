# The WebAssembly modules. Each is c_src/wasm/NAME.c and the parts of c_src listed for it here.
#
# They are tracked in git, so that the package installs without Emscripten. File times mean nothing
# in a fresh clone, so each ends with the hash of what it was built from.

STRICT_C := -std=c17 -ffp-contract=off -Ic_src -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
WASM_FLAGS := $(STRICT_C) -flto -DNDEBUG --no-entry -sSTANDALONE_WASM -sTOTAL_STACK=16384

HEAP_FLAGS := -sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc -sINITIAL_MEMORY=131072

LANE_FOLDERS := base lane paced physics scenes tables

# The core has the paced loop anyway, so it also stands in for the loop's module on the site.
core_PARTS := $(LANE_FOLDERS) wasm/loop.c wasm/loop.def
# The kernels say what to inline and unroll. Holding the rest back saves a kB; -Os would halve speed.
SPARING := -fno-unroll-loops -mllvm -inline-threshold=25 -Wl,-mllvm,-inline-threshold=25
core_FLAGS := -O2 $(SPARING) -msimd128 -mnontrapping-fptoint -mbulk-memory $(HEAP_FLAGS)

schema_PARTS := $(LANE_FOLDERS) wasm/*.def check/words.h probe/*.h
schema_FLAGS := -Oz

# The loop is shipped as plain JavaScript, which a page may run under any Content-Security-Policy.
loop_FILE := dist/wasm/loop.js
loop_PARTS := paced
loop_FLAGS := -O2 $(SPARING) -mbulk-memory -sINITIAL_MEMORY=65536

stats_PARTS := stats paced base/numeric.h
stats_FLAGS := -O2 $(HEAP_FLAGS)

check_PARTS := check base/numeric.h
check_FLAGS := -O2 -mnontrapping-fptoint $(HEAP_FLAGS)

probe_PARTS := probe check/*.h base/numeric.h
probe_FLAGS := $(check_FLAGS)

WASM_NAMES := $(basename $(notdir $(wildcard c_src/wasm/*.c)))

# Only C counts, and not its line ends, so a .DS_Store or git's autocrlf leaves a module current.
c_files = $(sort $(filter %.c %.h %.def,$(wildcard $(foreach part,$1,c_src/$(part) c_src/$(part)/*))))
inputs_of = $(call c_files,$($1_PARTS) wasm/$1.* wasm/*.h)
file_of = $(or $($1_FILE),dist/wasm/$1.wasm)
sources_of = $(filter %.c,$(call inputs_of,$1))
hash_of = $(shell cat c_src/wasm.mk $(call inputs_of,$1) | tr -d '\r' | git hash-object --stdin)

C_INPUTS := $(call c_files,*)
STALE_WASM := $(strip $(foreach name,$(WASM_NAMES),\
  $(if $(filter $(call hash_of,$(name)),$(shell tail -c 40 $(call file_of,$(name)) 2>/dev/null)),,$(name))))

.PHONY: wasm wasm-is-current emscripten
wasm: $(STALE_WASM:%=wasm-%)

wasm-%: emscripten
	@mkdir -p dist/wasm
	@echo "emcc dist/wasm/$*.wasm"
	@emcc $(WASM_FLAGS) $($*_FLAGS) $(call sources_of,$*) -o dist/wasm/$*.wasm
	@printf '\000\060\007sources%s' $(call hash_of,$*) >> dist/wasm/$*.wasm

# Binaryen comes with Emscripten. wasm-metadce drops the exports that Emscripten adds for itself.
BINARYEN = "$$(em-config BINARYEN_ROOT)"/bin
LOOP_EXPORTS = $(shell sed -n 's/^TSL_EXPORT.*\(loop_[a-z_]*\).*/\1/p' c_src/wasm/loop.c)
kept = {"name": "$1", "export": "$1", "root": true}

wasm-loop: emscripten
	@mkdir -p build dist/wasm
	@echo "emcc and wasm2js $(loop_FILE)"
	@emcc $(WASM_FLAGS) $(loop_FLAGS) $(call sources_of,loop) -o build/loop.wasm
	@echo '[$(foreach name,$(LOOP_EXPORTS),$(call kept,$(name)),) $(call kept,memory)]' > build/loop.json
	@$(BINARYEN)/wasm-metadce --enable-bulk-memory -f build/loop.json build/loop.wasm -o build/loop.wasm > /dev/null
	@$(BINARYEN)/wasm2js --enable-bulk-memory -O2 --emscripten build/loop.wasm -o build/loop.js
	@{ printf '// @ts-nocheck: generated from c_src/wasm/loop.c by make wasm.\nexport default '; \
	  cat build/loop.js; printf '\n// sources %s' $(call hash_of,loop); } > $(loop_FILE)

emscripten:
	@scripts/need.sh emcc

wasm-is-current:
	@test -z "$(STALE_WASM)" || { echo "Built from other C sources: $(STALE_WASM). Run make wasm and commit dist/wasm."; exit 1; }
