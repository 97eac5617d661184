package cli

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/morula-engine/morula/net/server"
)

// accessFlags say who may connect to a public port.
type accessFlags struct {
	TLSCert        string      `name:"tls-cert" placeholder:"FILE" help:"Serve HTTPS with this PEM certificate, which is read again when it changes."`
	TLSKey         string      `name:"tls-key" placeholder:"FILE" help:"The certificate's PEM key."`
	Domain         domainFlags `embed:""`
	Origin         []string    `placeholder:"URL" help:"Let only this other site's pages connect, such as https://*.example.com. May be repeated."`
	Proxy          []string    `placeholder:"RANGE" help:"Believe X-Forwarded-For from this address or range, as well as from loopback; \"none\" leaves loopback out. May be repeated."`
	MaxConnections int         `placeholder:"20000" help:"Most sockets in all."`
	MaxPerAddress  int         `placeholder:"64" help:"Most players of one address. -1 is no limit."`
	JoinsPerMinute int         `placeholder:"240" help:"Most joins a minute from one address. -1 is no limit."`
	LimitLoopback  bool        `help:"Hold loopback to the limits per address too, and do not take it for a proxy."`
}

func (f accessFlags) access() server.Access {
	return server.Access{
		CertFile: f.TLSCert, KeyFile: f.TLSKey, Origins: f.Origin, Proxies: f.Proxy,
		MaxConnections: f.MaxConnections, MaxPerAddress: f.MaxPerAddress, JoinsPerMinute: f.JoinsPerMinute, LimitLoopback: f.LimitLoopback,
	}
}

func (f accessFlags) urlOf(listener net.Listener) string {
	if f.Domain.enabled() {
		return f.Domain.url(listener)
	}
	if f.TLSCert == "" {
		return urlOf(listener)
	}
	return strings.Replace(urlOf(listener), "http", "https", 1)
}

// tokenFlag takes the admin token from anywhere but the command line, which every user of a machine can see.
type tokenFlag struct {
	AdminTokenFile string `placeholder:"FILE" help:"Holds the admin address's token, in place of one that the server makes. MORULA_ADMIN_TOKEN may hold it instead."`
}

func (f tokenFlag) token() (string, error) {
	if f.AdminTokenFile == "" {
		return strings.TrimSpace(os.Getenv("MORULA_ADMIN_TOKEN")), nil
	}
	lines, err := readLines("--admin-token-file", f.AdminTokenFile)
	if err == nil && len(lines) != 1 {
		err = inputError{fmt.Errorf("--admin-token-file: %s has %d lines, where the token alone is needed", f.AdminTokenFile, len(lines))}
	}
	return strings.TrimSpace(strings.Join(lines, "")), err
}

// moderationFlags are those against bots and bad company.
type moderationFlags struct {
	WorkBits   int       `placeholder:"N" help:"Ask newcomers for proof of work: 2^N hashes, which our clients do unseen. 18 is a start."`
	PassKey    string    `placeholder:"FILE" help:"Ask newcomers for a JWT, signed by this PEM public key or shared secret."`
	ChatFilter string    `placeholder:"FILE" help:"Phrases that no chat line or name may have, one on each line."`
	Moderators string    `placeholder:"FILE" help:"Who may /login from the chat: NAME PASSWORD on each line."`
	Token      tokenFlag `embed:""`
}

func (f moderationFlags) addTo(config *server.Config) error {
	config.Ticket.WorkBits = f.WorkBits
	phrases, filterErr := readLines("--chat-filter", f.ChatFilter)
	config.Staff.ChatFilter = append(config.Staff.ChatFilter, phrases...)
	var keyErr, tokenErr, moderatorsErr error
	config.Ticket.PassKey, keyErr = readSmall("--pass-key", f.PassKey)
	config.Staff.AdminToken, tokenErr = f.Token.token()
	config.Staff.Moderators, moderatorsErr = readModerators(f.Moderators)
	return errors.Join(keyErr, tokenErr, filterErr, moderatorsErr)
}

func readModerators(file string) (map[string]string, error) {
	lines, err := readLines("--moderators", file)
	passwords := map[string]string{}
	for i, line := range lines {
		words := strings.Fields(line)
		if words[0][0] == '#' {
			continue
		}
		if _, twice := passwords[words[0]]; twice || len(words) < 2 { // The line itself may be a secret.
			return nil, inputError{fmt.Errorf("--moderators: entry %d of %s must have a name of its own, a space and a password", i+1, file)}
		}
		passwords[words[0]] = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), words[0]))
	}
	return passwords, err
}

// readLines leaves out the empty ones.
func readLines(flag, file string) (lines []string, _ error) {
	data, err := readSmall(flag, file)
	if err != nil {
		return nil, err
	}
	// Windows' tools write UTF-16, or a BOM.
	text, _, err := transform.String(unicode.BOMOverride(encoding.UTF8Validator), string(data))
	if err != nil {
		return nil, inputError{fmt.Errorf("%s: %s: %w", flag, file, err)}
	}
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
	}
	return lines, nil
}

// readSmall returns nil if no file is named.
func readSmall(flag, file string) ([]byte, error) {
	const maxBytes = 256 << 10
	if file == "" {
		return nil, nil
	}
	opened, err := os.Open(file)
	if err != nil {
		return nil, inputError{fmt.Errorf("%s: %w", flag, err)}
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, maxBytes+1))
	if err == nil && len(data) > maxBytes {
		err = fmt.Errorf("%s is over %d KiB", file, maxBytes>>10)
	}
	if err != nil {
		return nil, inputError{fmt.Errorf("%s: %w", flag, err)}
	}
	return data, nil
}
