package main

import (
	"crypto/ed25519"
	"encoding/hex"
	"os"
	"strings"
	"testing"
)

func edgeTable(t *testing.T) (table []Signed) {
	file, err := os.ReadFile("../../test/data/edge/ed25519.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(file)), "\n")[1:] {
		field := func(column int) []byte {
			bytes, err := hex.DecodeString(strings.Trim(strings.Split(line, "\t")[column], "-"))
			if err != nil {
				t.Fatal(err)
			}
			return bytes
		}
		table = append(table, Signed{Key: field(1), Signature: field(2), Message: field(3)})
	}
	return table
}

func TestHasTheVerdictsOfGo(t *testing.T) {
	verifier := NewVerifier(1 << 20)
	defer verifier.Close()
	table := append(edgeTable(t), Signed{})
	each, valid := verifier.VerifyEach(table), 0
	for i, s := range table {
		expected := len(s.Key) == ed25519.PublicKeySize && ed25519.Verify(s.Key, s.Message, s.Signature)
		if one := verifier.Verify(s); (one == nil) != expected || (each[i] == nil) != expected {
			t.Errorf("row %d: Go says %v, Verify %v and VerifyEach %v", i, expected, one, each[i])
		}
		if expected {
			valid++
		}
	}
	if valid == 0 || len(verifier.VerifyEach(nil)) != 0 {
		t.Error("no row is valid, or no items have a verdict")
	}
}

func Example() {
	main()
	// Output:
	// honest: <nil>
	// both: [<nil> The signature does not match the key and the message.]
}

func BenchmarkVerify(b *testing.B) {
	key, secret, _ := ed25519.GenerateKey(nil)
	all := make([]Signed, 1024)
	for i := range all {
		message := []byte{byte(i), byte(i >> 8)}
		all[i] = Signed{key, message, ed25519.Sign(secret, message)}
	}
	run := func(name string, isValid func(Signed) bool) {
		b.Run(name, func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				if !isValid(all[i%len(all)]) {
					b.Fatal("an honest signature was refused")
				}
			}
		})
	}
	uncached, cached := NewVerifier(0), NewVerifier(1<<20)
	defer uncached.Close()
	defer cached.Close()
	run("go", func(s Signed) bool { return ed25519.Verify(s.Key, s.Message, s.Signature) })
	run("no cache", func(s Signed) bool { return uncached.Verify(s) == nil })
	run("known key", func(s Signed) bool { return cached.Verify(s) == nil })
}
