package ticket

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// audience keeps a token that the site signed for another purpose from being a pass.
	audience       = "morula"
	minSecretBytes = 32
	clockSkew      = 30 * time.Second
)

// Passes checks JWTs against one key.
type Passes struct {
	key    any
	parser *jwt.Parser
}

// NewPasses takes a PEM public key (Ed25519, ECDSA or RSA), or else a shared secret for HMAC.
// The key's type decides which algorithms are accepted, whatever a token's header says.
func NewPasses(material []byte) (*Passes, error) {
	p := new(Passes)
	var methods []string
	// Windows' tools write UTF-16, or a BOM. Bytes that are neither pass unchanged.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), material)
	if block, _ := pem.Decode(text); block != nil {
		var err error
		if p.key, err = x509.ParsePKIXPublicKey(block.Bytes); err != nil {
			return nil, fmt.Errorf("the key for passes holds a %.40s, where a PUBLIC KEY is needed: %w", block.Type, err)
		}
	} else if bytes.Contains(text, []byte("-----BEGIN")) {
		return nil, errors.New("the key for passes is a damaged PEM file") // As a secret, it would be one that anyone may know.
	} else if secrets := secretsIn(material, text); secrets != nil {
		p.key = jwt.VerificationKeySet{Keys: secrets}
	}
	switch p.key.(type) {
	case jwt.VerificationKeySet:
		methods = []string{"HS256", "HS384", "HS512"}
	case ed25519.PublicKey:
		methods = []string{"EdDSA"}
	case *ecdsa.PublicKey:
		methods = []string{"ES256", "ES384", "ES512"}
	case *rsa.PublicKey:
		methods = []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512"}
	default:
		return nil, fmt.Errorf("the key for passes must be an Ed25519, ECDSA or RSA public key, or a secret of at least %d bytes", minSecretBytes)
	}
	p.parser = jwt.NewParser(jwt.WithValidMethods(methods), jwt.WithAudience(audience), jwt.WithExpirationRequired(), jwt.WithLeeway(clockSkew))
	return p, nil
}

// secretsIn returns each secret that a site may take a file to hold: its exact bytes, those without a
// last line end, or its text without the white space around it. It returns nil if the secret is too short.
func secretsIn(file, text []byte) (secrets []jwt.VerificationKey) {
	text = bytes.TrimSpace(text)
	isText := !bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	if isText && len(text) < minSecretBytes {
		return nil
	}
	for _, secret := range [][]byte{file, bytes.TrimSuffix(file, []byte("\n")), text} {
		if len(secret) >= minSecretBytes {
			secrets = append(secrets, secret)
		}
	}
	return secrets
}

// Check verifies a pass, and returns the account that it was issued to.
func (p *Passes) Check(pass string) (account string, _ error) {
	var claims jwt.RegisteredClaims
	if _, err := p.parser.ParseWithClaims(pass, &claims, func(*jwt.Token) (any, error) { return p.key, nil }); err != nil {
		return "", err
	}
	if claims.Subject == "" {
		return "", errors.New("token has no sub claim")
	}
	return claims.Subject, nil
}
