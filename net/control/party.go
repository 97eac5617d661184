package control

import (
	"crypto/sha256"
	"encoding/base64"
	"regexp"
	"strings"
)

var partyPattern = regexp.MustCompile(`^([A-Z0-9]{4,16})?$`)

// PartyCode returns a code as the server knows it: in upper case, with no spaces or dashes. It may be empty.
func PartyCode(typed string) (string, *Problem) {
	code := strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(typed, "-", " ")), ""))
	if !partyPattern.MatchString(code) {
		return "", Problemf(Reason_REASON_NOT_ALLOWED, "a party's code has 4 to 16 letters and digits")
	}
	return code, nil
}

// PartyHash names a party to a cluster in a few bytes. It is empty for a code that is empty or bad.
func PartyHash(typed string) string {
	code, _ := PartyCode(typed)
	if code == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(code))
	return base64.RawURLEncoding.EncodeToString(sum[:9])
}
