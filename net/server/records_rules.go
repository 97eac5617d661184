package server

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/store"
)

const (
	rulesIDBytes = 6
	// maxChangesText bounds the description, which is stored and sent with every result.
	maxChangesText = 300
)

// describeRules returns the id and description of a room's changes to its mode, or nothing if it has none.
// The id names a stored board, so the same changes must give the same id in every release.
func describeRules(roomName string, changes core.Values) (id string, _ store.Variant) {
	if len(changes) == 0 {
		return "", store.Variant{}
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		pairs = append(pairs, name+"="+settingText(changes[name]))
	}
	text := strings.Join(pairs, ", ")
	sum := sha256.Sum256([]byte(text))
	if len(text) > maxChangesText {
		text = strings.ToValidUTF8(text[:maxChangesText], "") + "…"
	}
	return hex.EncodeToString(sum[:rulesIDBytes]), store.Variant{Room: roomName, Changes: text}
}

// settingText writes a value as JSON does: text in quotes, and 1000000 with no exponent.
func settingText(value any) string {
	text, _ := json.Marshal(value) // A setting is a finite number, a bool or a string.
	return string(text)
}
