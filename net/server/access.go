package server

import "crypto/tls"

// Access says who may connect. Its zero value suits a classroom behind one address.
type Access struct {
	// CertFile and KeyFile are PEM files that turn TLS on. They are read again when they change.
	CertFile, KeyFile string
	// TLS, if set, is used in their place. It must not offer HTTP/2, which carries no WebSockets here.
	TLS *tls.Config
	// Origins, if there are any, are the only other sites whose pages may connect,
	// such as "https://example.com" or "https://*.example.com".
	Origins []string
	// Proxies are the addresses and ranges whose X-Forwarded-For is believed, beside
	// this machine's own. The entry "none" leaves those out, as LimitLoopback does.
	Proxies []string
	// Banned are addresses and ranges that may not join.
	Banned []string
	// MaxConnections bounds all sockets: 20,000 if it is 0, and never more than the process may open.
	MaxConnections int
	// MaxPlayers bounds the people on the whole server. If it is 0, only MaxConnections does.
	MaxPlayers int
	// MaxPerAddress bounds the players of an IPv4 address or an IPv6 /64, and JoinsPerMinute
	// their joins. They are 64 and 240 if they are 0, and there is no limit if they are negative.
	MaxPerAddress, JoinsPerMinute int
	// LimitLoopback holds this machine's own addresses to those two as well.
	LimitLoopback bool
}
