package guard

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

// rereadEvery is the least time between two looks at the files. Their contents are
// compared, since a renewal may swap a link or keep the time of the old file.
const rereadEvery = time.Second

type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu        sync.Mutex
	current   *tls.Certificate
	cert, key []byte
	readAt    time.Time
	complaint string
}

// TLS returns a config that serves the certificate in two PEM files, and the new
// one when they change. While they are broken or do not match, it keeps the old.
func TLS(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	if certFile == "" || keyFile == "" {
		return nil, errors.New("TLS needs both a certificate file and a key file")
	}
	c := &certificate{certFile: certFile, keyFile: keyFile, log: log}
	if _, err := c.read(); err != nil {
		return nil, err
	}
	// A WebSocket takes over its connection, which HTTP/2 does not allow.
	return &tls.Config{GetCertificate: c.get, MinVersion: tls.VersionTLS12, NextProtos: []string{"http/1.1"}}, nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.readAt) < rereadEvery {
		return c.current, nil
	}
	switch changed, err := c.read(); {
	case err != nil && err.Error() != c.complaint:
		c.complaint = err.Error()
		c.log.Warn("keeping the old certificate", "error", err)
	case changed:
		c.complaint = ""
		c.log.Info("serving a new certificate", "file", c.certFile, "expires", c.current.Leaf.NotAfter)
	}
	return c.current, nil
}

func (c *certificate) read() (changed bool, _ error) {
	c.readAt = time.Now()
	cert, certErr := os.ReadFile(c.certFile)
	key, keyErr := os.ReadFile(c.keyFile)
	if err := errors.Join(certErr, keyErr); err != nil {
		return false, fmt.Errorf("read the TLS files: %w", err)
	}
	if c.current != nil && bytes.Equal(cert, c.cert) && bytes.Equal(key, c.key) {
		return false, nil
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return false, fmt.Errorf("the certificate %s and its key %s: %w", c.certFile, c.keyFile, err)
	}
	c.current, c.cert, c.key = &pair, cert, key
	return true, nil
}
