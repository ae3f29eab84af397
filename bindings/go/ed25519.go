// Ed25519 through cgo and the static C library: see docs/ways-in.md.

package main

// #cgo pkg-config: halfscalar-c-static
// #include <halfscalar.h>
import "C"

import (
	"errors"
	"runtime"
	"unsafe"
)

// Signed is a message with its key and signature.
type Signed struct {
	Key, Message, Signature []byte
}

// Verifier has the verdicts of crypto/ed25519, and remembers the keys that sign often. Goroutines may share it.
type Verifier struct {
	options C.halfscalar_options
}

// NewVerifier makes a Verifier whose cache holds at most this many bytes. Close frees them.
func NewVerifier(cacheBytes uint) *Verifier {
	return &Verifier{C.halfscalar_options{
		rules: C.HALFSCALAR_RULES_OPENSSL,
		cache: C.halfscalar_cache_new(C.size_t(cacheBytes)),
	}}
}

// Close frees the cache. No call may be running.
func (v *Verifier) Close() {
	C.halfscalar_cache_free(v.options.cache)
	v.options.cache = nil
}

// Verify returns nil only for a valid signature.
func (v *Verifier) Verify(s Signed) error {
	return errorOf(C.halfscalar_verify(C.HALFSCALAR_ED25519,
		start(s.Key), C.size_t(len(s.Key)),
		start(s.Message), C.size_t(len(s.Message)),
		start(s.Signature), C.size_t(len(s.Signature)),
		&v.options))
}

// VerifyEach returns what Verify would for each, in one call and in less time.
func (v *Verifier) VerifyEach(all []Signed) []error {
	// cgo lets C read Go pointers out of Go memory only while they are pinned.
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinned := func(bytes []byte) (unsafe.Pointer, C.size_t) {
		if len(bytes) > 0 {
			pinner.Pin(&bytes[0])
		}
		return start(bytes), C.size_t(len(bytes))
	}
	items := make([]C.halfscalar_item, len(all))
	for i, s := range all {
		items[i].key, items[i].key_size = pinned(s.Key)
		items[i].message, items[i].message_size = pinned(s.Message)
		items[i].signature, items[i].signature_size = pinned(s.Signature)
	}

	verdicts := make([]C.int, len(all))
	C.halfscalar_verify_each(C.HALFSCALAR_ED25519,
		unsafe.SliceData(items), C.size_t(len(items)), unsafe.SliceData(verdicts), &v.options)
	results := make([]error, len(all))
	for i, verdict := range verdicts {
		results[i] = errorOf(verdict)
	}
	return results
}

func start(bytes []byte) unsafe.Pointer {
	if len(bytes) == 0 {
		return nil
	}
	return unsafe.Pointer(&bytes[0])
}

func errorOf(verdict C.int) error {
	if verdict == C.HALFSCALAR_VALID {
		return nil
	}
	return errors.New(C.GoString(C.halfscalar_message(verdict)))
}
