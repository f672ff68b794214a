# The build for OpenBench: make EXE=ravelin EVALFILE=network.nnue. It is a recipe for GNU make.

EXE ?= ravelin
EVALFILE ?=

ROOT := ../..
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
BUILT := $(ROOT)/target/release/ravelin$(SUFFIX)

export RAVELIN_EVALFILE := $(if $(filter /%,$(EVALFILE))$(findstring :,$(EVALFILE)),$(EVALFILE),$(if $(EVALFILE),$(CURDIR)/$(EVALFILE)))

# `bench 1` fails if the embedded network is damaged, so that no broken binary is handed over.
.PHONY: all
all:
	cargo build --locked --release --manifest-path $(ROOT)/Cargo.toml --target-dir $(ROOT)/target
	"$(BUILT)" bench 1
	cp "$(BUILT)" "$(EXE)$(SUFFIX)"
