package store

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// KeyBytes is the length of a Key.
const KeyBytes = 32

const (
	// guestAudience tells a guest's token from anything else that the key signs, and carries its version.
	guestAudience = "morula/guest/1"
	guestIDLength = 16
)

// Key signs and checks tokens: JWTs with HS256.
type Key []byte

// Sign returns a token that holds the claims.
func (k Key) Sign(claims jwt.Claims) string {
	// It fails only for claims that are not JSON, or a key that is not bytes.
	token, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(k))
	return token
}

// Verify reads the claims of a token that this key signed for the audience.
func (k Key) Verify(token, audience string, claims jwt.Claims, options ...jwt.ParserOption) error {
	if len(k) == 0 {
		return errors.New("there is no key")
	}
	_, err := jwt.ParseWithClaims(token, claims, func(*jwt.Token) (any, error) { return []byte(k), nil },
		append(options, jwt.WithAudience(audience), jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}))...)
	return err
}

// GuestIdentity is a player who is known by a token alone.
type GuestIdentity struct {
	// ID is no secret.
	ID string
	// Since is when the guest got its first token. It is zero if the token does not say.
	Since time.Time
}

// GuestClaims name a guest in a token.
type GuestClaims struct {
	jwt.RegisteredClaims
	// SinceMicros is finer than the standard "iat", since it is compared with the time of a ban.
	SinceMicros int64 `json:"since,omitempty"`
}

// Claims returns the claims that name the guest to an audience.
func (g GuestIdentity) Claims(audience ...string) GuestClaims {
	claims := GuestClaims{RegisteredClaims: jwt.RegisteredClaims{Subject: g.ID, Audience: audience}}
	if !g.Since.IsZero() {
		claims.SinceMicros = g.Since.UnixMicro()
	}
	return claims
}

// Guest returns the guest that the claims name.
func (c GuestClaims) Guest() GuestIdentity {
	if c.SinceMicros == 0 {
		return GuestIdentity{ID: c.Subject}
	}
	return GuestIdentity{ID: c.Subject, Since: time.UnixMicro(c.SinceMicros)}
}

// Guest returns the guest in a token, or a new guest if this key did not sign it.
func (k Key) Guest(token string) GuestIdentity {
	var claims GuestClaims
	if token != "" && k.Verify(token, guestAudience, &claims) == nil {
		return claims.Guest()
	}
	return GuestIdentity{ID: strings.ToLower(rand.Text()[:guestIDLength]), Since: time.Now()}
}

// AccountID returns the id under which an account has its lines on the leaderboards. It has the form of a guest's.
func AccountID(account string) string {
	sum := sha256.Sum256([]byte("morula/account/" + account))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:guestIDLength])
}

// GuestToken returns the token that proves who a guest is. It never expires.
func (k Key) GuestToken(guest GuestIdentity) string { return k.Sign(guest.Claims(guestAudience)) }
