package records

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/golang-jwt/jwt/v5"
)

// KeyBytes is the length of a Key.
const KeyBytes = 32

const (
	// The key has a file of its own, so that guests stay who they are while the database is damaged.
	keyFileName = "guest.key"
	keyVersion  = 1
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

// Guest returns the id in a guest's token, or a new id if this key did not sign it. An id is no secret.
func (k Key) Guest(token string) string {
	var claims jwt.RegisteredClaims
	if token != "" && k.Verify(token, guestAudience, &claims) == nil {
		return claims.Subject
	}
	return strings.ToLower(rand.Text()[:guestIDLength])
}

// GuestToken returns the token that proves an id. It never expires.
func (k Key) GuestToken(guest string) string {
	return k.Sign(jwt.RegisteredClaims{Subject: guest, Audience: jwt.ClaimStrings{guestAudience}})
}

type keyFile struct {
	Version int `json:"version"`
	Key     Key `json:"key"`
}

// loadKey reads the folder's key, which it makes the first time.
func loadKey(dir string) (Key, error) {
	fresh := make(Key, KeyBytes)
	_, _ = rand.Read(fresh) // It never fails.
	if dir == "" {
		return fresh, nil
	}
	path := filepath.Join(dir, keyFileName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = writeKey(path, fresh); err == nil {
			text, err = os.ReadFile(path)
		}
	}
	if err != nil {
		return nil, err
	}
	var file keyFile
	switch err := json.Unmarshal(text, &file); {
	case file.Version > keyVersion:
		return nil, fmt.Errorf("%s is of version %d: %w", path, file.Version, ErrNewer)
	case err != nil || len(file.Key) != KeyBytes:
		return nil, fmt.Errorf("%s is damaged: it holds no key of %d bytes", path, KeyBytes)
	}
	return file.Key, nil
}

// writeKey makes the file appear whole or not at all, and gives way to another process's.
func writeKey(path string, key Key) error {
	draft, err := os.CreateTemp(filepath.Dir(path), keyFileName+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(json.NewEncoder(draft).Encode(keyFile{keyVersion, key}), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(draft.Name(), path) // The file system has no links.
}
