package web

import (
	"crypto/sha256"
	"encoding/base64"
	"io/fs"
	"regexp"
	"strings"
	"testing"
)

func TestThePolicyAllowsThePagesImportMap(t *testing.T) {
	page, err := fs.ReadFile(Page(), "index.html")
	importMap := regexp.MustCompile(`<script type="importmap">(.*?)</script>`).FindSubmatch(page)
	if importMap == nil {
		t.Fatalf("the page has no import map: %v", err)
	}
	sum := sha256.Sum256(importMap[1])
	if hash := "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"; !strings.Contains(ContentSecurityPolicy, hash) {
		t.Errorf("ContentSecurityPolicy lacks %s", hash)
	}
}
