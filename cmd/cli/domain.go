package cli

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"strings"

	"github.com/morula-engine/morula/cmd/cli/internal/certs"
	"github.com/morula-engine/morula/cmd/cli/internal/handover"
	"github.com/morula-engine/morula/net/server"
)

const httpsListen, httpListen = ":443", ":80"

// domainFlags get a certificate by ACME.
type domainFlags struct {
	Domain    []string `placeholder:"NAME" help:"Serve HTTPS on :443 with a certificate for this name, which is got and renewed by ACME. May be repeated."`
	ACME      string   `name:"acme" placeholder:"URL" help:"The authority to ask, whose terms you thereby accept: letsencrypt, or the address of an ACME directory."`
	ACMEEmail string   `name:"acme-email" placeholder:"ADDRESS" help:"Where that authority can reach you."`
	ACMERoot  string   `name:"acme-root" placeholder:"FILE" help:"Trust this PEM certificate for the directory of a private authority."`
	Redirect  string   `placeholder:"ADDRESS" help:"With --domain, send plain HTTP on this address to HTTPS, or \"off\". It is :80 if HTTPS is on port 443."`
}

func (f domainFlags) enabled() bool { return len(f.Domain) > 0 }

func (f domainFlags) defaultListen() string {
	if f.enabled() {
		return httpsListen
	}
	return defaultListen
}

func (f domainFlags) url(listener net.Listener) string {
	return strings.TrimSuffix(fmt.Sprintf("https://%s:%d", f.Domain[0], listener.Addr().(*net.TCPAddr).Port), httpsListen)
}

// check comes before any socket is opened.
func (f domainFlags) check(access server.Access) error {
	var problem string
	switch {
	case !f.enabled() && f.ACME+f.ACMEEmail+f.ACMERoot+f.Redirect != "":
		problem = "--redirect and the --acme flags need --domain"
	case !f.enabled():
		return nil
	case f.ACME == "":
		problem = "--domain needs an authority: add --acme letsencrypt, which accepts the terms at https://letsencrypt.org/repository/"
	case access.CertFile+access.KeyFile != "":
		problem = "give --domain or a certificate's files, not both"
	default:
		return nil
	}
	return inputError{errors.New(problem)}
}

// secure turns TLS on if there is a domain. It returns the work to do for as long as the public port is served.
func (f domainFlags) secure(access *server.Access, sockets *handover.Sockets, public net.Listener, dataDir string, log *slog.Logger) (run func(context.Context), _ error) {
	if !f.enabled() {
		return func(context.Context) {}, nil
	}
	if dataDir == "" {
		return nil, inputError{errors.New("--domain needs a data folder: an authority limits how often a certificate may be asked for")}
	}
	options := certs.Options{Domains: f.Domain, Directory: f.ACME, Email: f.ACMEEmail, Folder: filepath.Join(dataDir, "acme"), URL: f.url(public), Log: log}
	if f.ACMERoot != "" {
		pem, err := readSmall("--acme-root", f.ACMERoot)
		if options.Roots = x509.NewCertPool(); err != nil || !options.Roots.AppendCertsFromPEM(pem) {
			return nil, cmp.Or[error](err, inputError{fmt.Errorf("--acme-root: %s holds no PEM certificate", f.ACMERoot)})
		}
	}
	manager, err := certs.New(options)
	if err != nil {
		return nil, inputError{err}
	}
	access.TLS = manager.TLS()
	plain, err := f.listenPlain(sockets, public, log)
	return func(ctx context.Context) { manager.Run(ctx, plain) }, err
}

// listenPlain may return nil. HTTPS works without port 80, so only an address that was asked for must be had.
func (f domainFlags) listenPlain(sockets *handover.Sockets, public net.Listener, log *slog.Logger) (net.Listener, error) {
	host, isStandard := strings.CutSuffix(public.Addr().String(), httpsListen)
	switch {
	case f.Redirect == off, f.Redirect == "" && !isStandard:
		return nil, nil
	case f.Redirect != "":
		return listen(sockets, "--redirect", f.Redirect)
	}
	plain, err := listen(sockets, "--redirect", host+httpListen)
	if err != nil {
		log.Warn("plain HTTP is not sent on to HTTPS", "error", err)
	}
	return plain, nil
}
