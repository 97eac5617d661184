// Package guard decides who may connect: it holds the limits on sockets and on
// each address, the bans, the origin allow-list and the TLS certificate.
package guard

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Network returns the range that limits and bans treat as one client: an IPv4 address, or
// the /64 of an IPv6 address, since one subscriber usually controls a whole /64.
func Network(address netip.Addr) netip.Prefix {
	address = plain(address)
	network, _ := address.Prefix(min(address.BitLen(), 64)) // The length is in range.
	return network
}

func plain(address netip.Addr) netip.Addr { return address.Unmap().WithZone("") }

// ParseAddress reads an address with or without a port. It is invalid if the text is neither.
func ParseAddress(text string) netip.Addr {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return plain(withPort.Addr())
	}
	address, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	return plain(address)
}

// ParseRange reads a range such as 10.0.0.0/8, or one address, in which case single is true.
func ParseRange(text string) (_ netip.Prefix, single bool, _ error) {
	if address := ParseAddress(text); address.IsValid() {
		return netip.PrefixFrom(address, address.BitLen()), true, nil
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return prefix, false, fmt.Errorf("%.64q is not an address or a range such as 10.0.0.0/8", text)
	}
	if mapped := prefix.Masked().Addr(); mapped.Is4In6() {
		prefix = netip.PrefixFrom(mapped.Unmap(), prefix.Bits()-96)
	}
	return prefix.Masked(), false, nil
}

// Proxies are the addresses whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// ParseProxies reads addresses and ranges. With loopback set it adds this machine's own addresses, unless one text is "none".
func ParseProxies(texts []string, loopback bool) (Proxies, error) {
	var proxies Proxies
	for _, text := range texts {
		if text = strings.TrimSpace(text); strings.EqualFold(text, "none") {
			loopback = false
			continue
		}
		prefix, _, err := ParseRange(text)
		if err != nil {
			return nil, fmt.Errorf("a proxy: %w", err)
		}
		proxies = append(proxies, prefix)
	}
	if loopback {
		proxies = append(proxies, netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("::1/128"))
	}
	return proxies, nil
}

// Forwarded reports whether a request has any of the headers in which proxies name a client.
func Forwarded(r *http.Request) bool {
	return r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("Forwarded") != "" || r.Header.Get("X-Real-Ip") != ""
}

// Has reports whether an address is a trusted proxy's.
func (p Proxies) Has(address netip.Addr) bool {
	address = plain(address)
	return slices.ContainsFunc(p, func(prefix netip.Prefix) bool { return prefix.Contains(address) })
}

// Client returns the address of the client that made a request. It reads X-Forwarded-For from the
// right, and stops at the first address that is not a trusted proxy's: the client can forge the rest.
func (p Proxies) Client(r *http.Request) netip.Addr {
	client := ParseAddress(r.RemoteAddr)
	if !p.Has(client) {
		return client
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		address := ParseAddress(strings.TrimSpace(hop))
		if !address.IsValid() {
			break
		}
		if client = address; !p.Has(client) {
			break
		}
	}
	return client
}
