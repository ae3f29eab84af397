# Builds programs of test/trust and test/fuzz in the current folder, with any compiler. tools/soak/run sets
# ROOT, CXX and FLAGS, and may set HEADERS.

HEADERS ?= $(ROOT)/include
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
SUBJECTS := ed448.o ed25519.o bip340.o tables.o
ECDSA := ecdsa.o ecdsa_checks.o
SIGNERS := signers.o vectors.o
ORACLES := -lsodium -lcrypto -lsecp256k1

vpath %.cpp $(ROOT)/test/trust $(ROOT)/test/fuzz $(ROOT)/test/ecdsa $(ROOT)/test/support \
  $(ROOT)/test/two_cores $(ROOT)/test/cache
.SECONDARY:

COMPILE = $(CXX) -std=c++20 $(WARNINGS) $(FLAGS) $(MORE_FLAGS) -I$(HEADERS) -I$(ROOT)/test \
	  -DHALFSCALAR_TEST_DATA='"$(ROOT)/test/data"' -DHALFSCALAR_PUBLISHED_VECTORS='""' -MMD -MP -c $< -o $@

%.o: %.cpp
	$(COMPILE)

# Some of the command's files have the names of tests' files.
command_%.o: $(ROOT)/src/command/%.cpp
	$(COMPILE)

LINK = $(CXX) $(FLAGS) $^ -o $@

verdicts.exe: verdicts.o $(SUBJECTS) $(ECDSA)
	$(LINK) -static

brief.exe: brief.o
	$(LINK) -static

# NODERAWFS lets it read the tables. Emscripten 3.1 would fetch() a separate .wasm file, which Node 18 refuses.
verdicts.js: verdicts.o $(SUBJECTS) $(ECDSA)
	$(LINK) -sNODERAWFS -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME

stack: more_ecdsa.o
verdicts stack: %: %.o $(SUBJECTS) $(ECDSA)
	$(LINK)

best_target: best_target.o
	$(LINK)

ifneq ($(findstring sanitize=thread,$(FLAGS)),)
two_cores_test.o: MORE_FLAGS := -DUNDER_THREAD_SANITIZER
endif
two_cores: two_cores_test.o vectors.o
	$(LINK) -lgtest_main -lgtest -pthread

cache_store: store_test.o $(SIGNERS)
	$(LINK) -lgtest_main -lgtest $(ORACLES) -pthread

threads: threads.o $(SUBJECTS)
	$(LINK) -pthread

cost: oracle.o more_ecdsa.o $(ECDSA)
cost honest long_stream: %: %.o $(SUBJECTS) $(SIGNERS)
	$(LINK) $(ORACLES)

wide_file.o: MORE_FLAGS := -march=icelake-server
mixed: wide_file.o verdicts.o $(SUBJECTS) $(ECDSA)
	$(LINK)

# Tracing comparisons helps a fuzzer through a parser, and only slows it in arithmetic.
FUZZED := arithmetic.o bulk.o bulk_shipped.o forge.o paths.o $(SUBJECTS) $(SIGNERS)
ifneq ($(findstring fuzzer,$(FLAGS)),)
$(FUZZED): MORE_FLAGS := -fno-sanitize-coverage=trace-cmp
endif
PARSERS := $(patsubst %,command_%.o,causes checksums cose digests envelope signers)
fuzzer: fuzzer.o der.o oracle.o readers.o $(PARSERS) $(FUZZED)
	$(LINK) $(ORACLES)

fuzzer_small: small_curves.o bulk.o bulk_small.o fuzzer.o
	$(LINK)

-include *.d
