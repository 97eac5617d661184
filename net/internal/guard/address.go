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

// Network returns what limits and bans take for one client: an IPv4 address, or
// the /64 of an IPv6 one, since whoever has one of those has them all.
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

// ParseRange reads a range such as 10.0.0.0/8, or an address, of which it says so.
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

// ParseProxies reads addresses and ranges.
func ParseProxies(texts []string) (Proxies, error) {
	var proxies Proxies
	for _, text := range texts {
		prefix, _, err := ParseRange(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("a proxy: %w", err)
		}
		proxies = append(proxies, prefix)
	}
	return proxies, nil
}

func (p Proxies) has(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(prefix netip.Prefix) bool { return prefix.Contains(address) })
}

// Client returns who made a request. The header is read from its end, and only as
// far as proxies wrote it: the client itself can put anything before that.
func (p Proxies) Client(r *http.Request) netip.Addr {
	client := ParseAddress(r.RemoteAddr)
	if !p.has(client) {
		return client
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		address := ParseAddress(strings.TrimSpace(hop))
		if !address.IsValid() {
			break
		}
		if client = address; !p.has(client) {
			break
		}
	}
	return client
}
