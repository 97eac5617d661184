package guard

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Origins are the sites whose pages may open a WebSocket. With none, all may.
type Origins []origin

type origin struct{ scheme, host, port string }

func parseOrigin(text string) (origin, bool) {
	u, err := url.Parse(strings.ToLower(strings.TrimSpace(text)))
	if err != nil || u.Scheme == "" || u.Host == "" || u.User != nil || strings.Trim(u.Path, "/") != "" {
		return origin{}, false
	}
	o := origin{u.Scheme, u.Hostname(), u.Port()}
	if o.scheme == "http" && o.port == "80" || o.scheme == "https" && o.port == "443" {
		o.port = ""
	}
	return o, true
}

// ParseOrigins reads origins such as https://example.com, or https://*.example.com for its subdomains.
func ParseOrigins(texts []string) (Origins, error) {
	var origins Origins
	for _, text := range texts {
		o, ok := parseOrigin(text)
		if !ok || strings.Contains(strings.TrimPrefix(o.host, "*."), "*") {
			return nil, fmt.Errorf("the origin %.80q is not like https://example.com or https://*.example.com", text)
		}
		origins = append(origins, o)
	}
	return origins, nil
}

// Allow reports whether a request may open a WebSocket. The server's own page always may. So may a
// request with no Origin header: it is not from a browser, and could have sent any origin.
func (o Origins) Allow(r *http.Request, proxies Proxies) bool {
	header := r.Header.Get("Origin")
	if len(o) == 0 || header == "" || r.Header.Get("Sec-Fetch-Site") == "same-origin" { // No page can set that header.
		return true
	}
	from, ok := parseOrigin(header)
	isAt := func(host string) bool {
		own, _ := parseOrigin(from.scheme + "://" + strings.TrimSpace(host))
		return from == own
	}
	// Of a chain of proxies, the first has the name that the browser dialled.
	dialled, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
	return ok && (isAt(r.Host) || proxies.Has(ParseAddress(r.RemoteAddr)) && isAt(dialled) || slices.ContainsFunc(o, from.matches))
}

func (o origin) matches(allowed origin) bool {
	if parent, wild := strings.CutPrefix(allowed.host, "*"); wild && strings.HasSuffix(o.host, parent) {
		allowed.host = o.host
	}
	return o == allowed
}
