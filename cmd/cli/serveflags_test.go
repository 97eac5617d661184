package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func FuzzAFileOfModeratorsGivesLoginsOrANamedError(f *testing.F) {
	for _, seed := range []string{"# staff\r\nann a long password\r\n", "ann one\nann two", "ann", "\xff\xfea\x00 \x00b\x00", "\u00a0\n\xc3"} {
		f.Add([]byte(seed))
	}
	file := filepath.Join(f.TempDir(), "moderators.txt")
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := os.WriteFile(file, text, 0o600); err != nil {
			t.Fatal(err)
		}
		passwords, err := readModerators(file)
		if err != nil && (!errors.As(err, new(inputError)) || !strings.Contains(err.Error(), file)) {
			t.Errorf("%v is no error of input that names the file", err)
		}
		for name, password := range passwords {
			if len(strings.Fields(name)) != 1 || name[0] == '#' || password == "" || password != strings.TrimSpace(password) {
				t.Errorf("%q could not log in with %q", name, password)
			}
		}
	})
}
