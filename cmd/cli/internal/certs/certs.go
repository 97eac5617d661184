// Package certs gets and renews a server's certificates by ACME.
package certs

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"
	"golang.org/x/net/netutil"
)

const (
	// An authority allows few failures an hour.
	retryEvery = 15 * time.Minute
	checkEvery = 12 * time.Hour
	// The plain port only redirects, so it gets few sockets and little time.
	plainSockets, plainTimeout = 64, 5 * time.Second
)

// Options describe the certificates and their authority.
type Options struct {
	Domains []string
	// Directory is the authority's address, or "letsencrypt". There is no default.
	Directory string
	Email     string
	// Roots, if set, are trusted for the directory in place of the system's.
	Roots *x509.CertPool
	// Folder keeps the account's key and the certificates.
	Folder string
	// URL is where plain HTTP is sent.
	URL string
	Log *slog.Logger
}

// Manager answers the authority's challenges on the server's own ports.
type Manager struct {
	options Options
	acme    *autocert.Manager
}

// New checks the options, and contacts nobody.
func New(o Options) (*Manager, error) {
	if o.Directory == "letsencrypt" {
		o.Directory = acme.LetsEncryptURL
	}
	directory, err := url.Parse(o.Directory)
	if err != nil || directory.Scheme != "https" || directory.Host == "" {
		return nil, fmt.Errorf("--acme is %.100q: it must be letsencrypt, or the https:// address of a directory", o.Directory)
	}
	for _, name := range o.Domains {
		_, notAddress := netip.ParseAddr(name)
		if _, err := idna.Lookup.ToASCII(name); err != nil || notAddress == nil || !strings.Contains(name, ".") || strings.Trim(name, ".") != name {
			return nil, fmt.Errorf("--domain is %.100q: it must be a name such as play.example.com", name)
		}
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: o.Roots, MinVersion: tls.VersionTLS12}, DisableKeepAlives: true}
	return &Manager{o, &autocert.Manager{
		Prompt: autocert.AcceptTOS, Email: o.Email, HostPolicy: autocert.HostWhitelist(o.Domains...),
		// Each authority has its own folder, so that a test certificate is not served after a change to the real one.
		Cache:  autocert.DirCache(o.Folder + "/" + url.QueryEscape(directory.Host)),
		Client: &acme.Client{DirectoryURL: o.Directory, UserAgent: "Morula", HTTPClient: &http.Client{Transport: &orderLocator{next: transport}}},
	}}, nil
}

// TLS returns the public port's config. It leaves out HTTP/2, which carries no WebSockets here.
func (m *Manager) TLS() *tls.Config {
	return &tls.Config{GetCertificate: m.acme.GetCertificate, MinVersion: tls.VersionTLS12, NextProtos: []string{"http/1.1", acme.ALPNProto}}
}

// Run gets the certificates before the first player needs them, and logs how they stand until ctx ends.
// Unless plain is nil, it answers challenges there too, and redirects all else.
func (m *Manager) Run(ctx context.Context, plain net.Listener) {
	if plain != nil {
		redirect := func(w http.ResponseWriter, r *http.Request) {
			to := url.URL{Path: "/" + strings.TrimLeft(r.URL.Path, "/"), RawQuery: r.URL.RawQuery}
			http.Redirect(w, r, m.options.URL+to.String(), http.StatusFound)
		}
		server := &http.Server{Handler: m.acme.HTTPHandler(http.HandlerFunc(redirect)), ReadTimeout: plainTimeout, WriteTimeout: plainTimeout}
		server.SetKeepAlivesEnabled(false)
		defer func() { _ = server.Close() }()
		go func() { _ = server.Serve(netutil.LimitListener(plain, plainSockets)) }() // It ends with Close.
	}
	for _, name := range m.options.Domains {
		go m.watch(ctx, name) // The library takes no context, and a stop must not wait for the authority.
	}
	<-ctx.Done()
}

// watch only reports. Once it has a certificate, the library renews that with a third of its life left, or 30 days.
func (m *Manager) watch(ctx context.Context, name string) {
	// The library gives an RSA certificate to a client that shows no sign of taking ECDSA.
	hello := &tls.ClientHelloInfo{ServerName: name, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}}
	for wait := time.Duration(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		cert, err := m.acme.GetCertificate(hello)
		switch wait = checkEvery; {
		case err != nil:
			wait = retryEvery
			m.options.Log.Error("there is no certificate: the name must lead to this machine, and port 443 be open", "domain", name, "error", err)
		case time.Until(cert.Leaf.NotAfter) < cert.Leaf.NotAfter.Sub(cert.Leaf.NotBefore)/6:
			m.options.Log.Error("the certificate is not being renewed", "domain", name, "expires", cert.Leaf.NotAfter)
		default:
			m.options.Log.Info("serving a certificate", "domain", name, "expires", cert.Leaf.NotAfter)
		}
	}
}
