package control

import (
	"strings"

	"github.com/morula-engine/morula/core"
)

// CheckHello refuses a client that speaks another version of the protocol, or whose team, options or party break a limit.
func CheckHello(hello *Hello) *Problem {
	if hello.GetVersion() != Version {
		return Problemf(Reason_REASON_VERSION, "the client speaks version %d and the server version %d: reload or update it", hello.GetVersion(), Version)
	}
	if err := (core.Identity{Team: hello.GetTeam(), Options: hello.GetOptions()}).Validate(); err != nil {
		return Problemf(Reason_REASON_MALFORMED, "%v", err)
	}
	_, problem := PartyCode(hello.GetParty())
	return problem
}

// TokenMark ends the room's name in a resume token, so that a server needs no list of tokens.
const TokenMark = "#"

// OriginalRoom returns the name of the operator's room that a room's name, or a resume token, goes back to.
func OriginalRoom(name string) string {
	if end := strings.IndexAny(name, "~"+TokenMark); end >= 0 {
		return name[:end]
	}
	return name
}
