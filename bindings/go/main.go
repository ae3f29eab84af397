// Signs with Go's own library, and verifies with halfscalar.
package main

import (
	"crypto/ed25519"
	"fmt"
	"log"
)

func main() {
	key, secret, err := ed25519.GenerateKey(nil)
	if err != nil {
		log.Fatal(err)
	}
	honest := Signed{key, []byte("hello"), ed25519.Sign(secret, []byte("hello"))}
	forged := Signed{key, []byte("goodbye"), honest.Signature}

	verifier := NewVerifier(16 << 20)
	defer verifier.Close()
	fmt.Println("honest:", verifier.Verify(honest))
	fmt.Println("both:", verifier.VerifyEach([]Signed{honest, forged}))
}
