package ticket

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/binary"
	"encoding/pem"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/morula-engine/morula/net/control"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAProofIsTheDocumentedHashAndFitsOneNonce(t *testing.T) {
	challenge := &control.Challenge{Nonce: []byte("sixteen bytes..."), Bits: 16}
	proof := must(Solve(t.Context(), challenge))
	sum := sha256.Sum256(binary.BigEndian.AppendUint32(slices.Clone(challenge.GetNonce()), proof))
	if sum[0] != 0 || sum[1] != 0 || Proves(challenge, proof+1) || Proves(&control.Challenge{Nonce: []byte("another nonce..."), Bits: 16}, proof) {
		t.Errorf("the proof %d has the hash %x", proof, sum)
	}
	if slices.Equal(NewChallenge(1).GetNonce(), NewChallenge(1).GetNonce()) {
		t.Error("two challenges are the same")
	}
	ended, end := context.WithCancel(t.Context())
	end()
	if _, err := Solve(ended, challenge); err == nil {
		t.Error("the work outlasted its context")
	}
	if _, err := Solve(t.Context(), NewChallenge(MaxBits+1)); err == nil {
		t.Error("a server got more work than a client gives")
	}
}

func TestOnlyAFreshPassOfTheRightKeyCounts(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(nil)
	publicPEM := pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: must(x509.MarshalPKIXPublicKey(public))})
	secret := []byte(strings.Repeat("s", minSecretBytes))
	byKey, bySecret := must(NewPasses(publicPEM)), must(NewPasses(append(slices.Clone(secret), '\n')))
	sign := func(method jwt.SigningMethod, key any, claim string, value any) string {
		claims := jwt.MapClaims{"sub": "ann", "aud": audience, "exp": time.Now().Add(time.Hour).Unix()}
		if claims[claim] = value; value == nil {
			delete(claims, claim)
		}
		return must(jwt.NewWithClaims(method, claims).SignedString(key))
	}
	if must(byKey.Check(sign(jwt.SigningMethodEdDSA, private, "", nil))) != "ann" || must(bySecret.Check(sign(jwt.SigningMethodHS256, secret, "", nil))) != "ann" {
		t.Error("a good pass is not Ann's")
	}
	for name, pass := range map[string]string{
		"unsigned":                      sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, "", nil),
		"the public key as HMAC secret": sign(jwt.SigningMethodHS256, publicPEM, "", nil),
		"expired":                       sign(jwt.SigningMethodEdDSA, private, "exp", time.Now().Add(-time.Minute).Unix()),
		"everlasting":                   sign(jwt.SigningMethodEdDSA, private, "exp", nil),
		"for another purpose":           sign(jwt.SigningMethodHS256, secret, "aud", "shop"),
		"nobody's":                      sign(jwt.SigningMethodHS256, secret, "sub", nil),
		"no token":                      "a.b.c",
	} {
		for _, passes := range []*Passes{byKey, bySecret} {
			if _, err := passes.Check(pass); err == nil {
				t.Errorf("a pass that is %s counts", name)
			}
		}
	}
	privatePEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))})
	for _, key := range [][]byte{{}, secret[1:], publicPEM[:60], privatePEM} {
		if _, err := NewPasses(key); err == nil {
			t.Errorf("%.30q passed for a key", key)
		}
	}
}

func TestASecretWorksHoweverItsFileWasSaved(t *testing.T) {
	raw, text := strings.Repeat("\x80\x01", minSecretBytes/2-1), strings.Repeat("s", minSecretBytes)
	for name, c := range map[string]struct{ file, secret string }{
		"raw, ending in white space":   {raw + "a\n", raw + "a\n"},
		"raw, starting in white space": {" a" + raw, " a" + raw},
		"raw, with a line end added":   {"\t" + raw + " \n", "\t" + raw + " "},
		"raw, starting like a BOM":     {"\xff\xfe" + raw, "\xff\xfe" + raw},
		"text with a line end":         {text + "\r\n", text},
		"text that the site reads raw": {text + "\n", text + "\n"},
		"text with a BOM":              {"\ufeff" + text, text},
		"UTF-16":                       {"\xff\xfe" + strings.Repeat("s\x00", minSecretBytes) + "\r\x00\n\x00", text},
	} {
		passes := must(NewPasses([]byte(c.file)))
		token := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": "ann", "aud": audience, "exp": time.Now().Add(time.Hour).Unix()})
		if _, err := passes.Check(must(token.SignedString([]byte(c.secret)))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := passes.Check(must(token.SignedString([]byte(c.secret[2:])))); err == nil {
			t.Errorf("%s: another secret counts", name)
		}
	}
	if _, err := NewPasses([]byte(text[1:] + "\n")); err == nil {
		t.Error("a line end made up the length of a short secret")
	}
}
