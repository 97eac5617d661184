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
// The kind of key alone decides which algorithms count: a token has no say.
func NewPasses(material []byte) (*Passes, error) {
	p := new(Passes)
	var methods []string
	if block, _ := pem.Decode(material); block != nil {
		var err error
		if p.key, err = x509.ParsePKIXPublicKey(block.Bytes); err != nil {
			return nil, fmt.Errorf("the key for passes holds a %.40s, where a PUBLIC KEY is needed: %w", block.Type, err)
		}
	} else if secret := bytes.TrimSpace(material); bytes.Contains(secret, []byte("-----BEGIN")) {
		return nil, errors.New("the key for passes is a damaged PEM file") // As a secret, it would be one that anyone may know.
	} else if len(secret) >= minSecretBytes {
		p.key = secret
	}
	switch p.key.(type) {
	case []byte:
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

// Check returns the account that a pass was given to.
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
