package control

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	loginSalt   = "morula/login/1"
	loginRounds = 20_000
	// slashes look like the one that starts a command.
	slashes = "/／⁄∕⧸╱"
	// maxStrayBytes may come before "/login", as when the key that opens the chat is typed into it.
	maxStrayBytes = 4
)

// invisible reports whether a character draws nothing of its own.
func invisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.M, unicode.Other_Default_Ignorable_Code_Point) || r == '\u2800' || r == unicode.ReplacementChar
}

// CutCommand reports whether a line of chat is a command, and splits it into a verb, in lower case, and the
// rest as it was typed. It judges the line as players would see it, since a command may hold a password.
func CutCommand(line string) (verb, rest string, ok bool) {
	word := strings.TrimLeftFunc(line, func(r rune) bool { return unicode.IsSpace(r) || invisible(r) })
	if end := strings.IndexFunc(word, unicode.IsSpace); end >= 0 {
		word, rest = word[:end], strings.TrimSpace(word[end:])
	}
	word = strings.ToLower(norm.NFKC.String(strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(slashes, r):
			return '/'
		case invisible(r):
			return -1
		}
		return r
	}, word)))
	stray, isLogin := strings.CutSuffix(strings.ReplaceAll(word, `\`, "/"), "/login")
	if isLogin && len(stray) <= maxStrayBytes {
		return "login", rest, true
	}
	if verb, ok = strings.CutPrefix(word, "/"); ok && verb == "" && rest != "" {
		next, after, _ := strings.Cut(rest, " ") // A space follows the slash.
		return strings.ToLower(next), strings.TrimSpace(after), true
	}
	return verb, rest, ok
}

// CutLogin returns the password of a "/login PASSWORD" line, without any quotes around it.
func CutLogin(line string) (password string, ok bool) {
	verb, password, ok := CutCommand(line)
	if strings.Count(password, `"`) == 2 && strings.HasPrefix(password, `"`) && strings.HasSuffix(password, `"`) {
		password = password[1 : len(password)-1]
	}
	return password, ok && verb == "login"
}

// LoginKey stretches a moderator's password, which takes a few milliseconds.
func LoginKey(password string) []byte {
	key, _ := pbkdf2.Key(sha256.New, norm.NFC.String(password), []byte(loginSalt), loginRounds, sha256.Size) // The length is in range.
	return key
}

// LoginProof is what ClientMessage.login holds, on the connection whose welcome had this nonce.
func LoginProof(key []byte, nonce string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(nonce))
	return mac.Sum(nil)
}
