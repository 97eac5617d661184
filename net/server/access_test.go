package server_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"math/big"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	gobwas "github.com/gobwas/ws"
	"github.com/golang-jwt/jwt/v5"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/server"
)

// knock opens a WebSocket with one more header, and says hello. It returns the HTTP status or the first message.
func (s *site) knock(header, value string) (answer string) {
	dialer := gobwas.Dialer{Header: gobwas.HandshakeHeaderHTTP(http.Header{header: {value}})}
	conn, _, _, err := dialer.Dial(s.ctx, "ws"+strings.TrimPrefix(s.public, "http")+"/ws")
	if status, refused := errors.AsType[gobwas.StatusError](err); refused {
		return http.StatusText(int(status))
	}
	s.check(err)
	s.t.Cleanup(func() { _ = conn.Close() })
	r := raw{s, conn}
	r.text(hello)
	_, first := r.next()
	return string(first)
}

func (s *site) expectAnswer(header, value, want string) {
	s.t.Helper()
	if got := s.knock(header, value); !strings.Contains(got, want) {
		s.t.Errorf("%s: %s got %.100s, want %s", header, value, got, want)
	}
}

func (s *site) expectRefusal(options client.Options, reason string) {
	s.t.Helper()
	c, err := client.Dial(s.ctx, s.public, options)
	if err == nil {
		_ = c.Close()
	}
	if problem, ok := errors.AsType[*client.Problem](err); !ok || problem.Reason != reason {
		s.t.Errorf("joining as %+v: got %v, want %s", options, err, reason)
	}
}

func TestOriginsProxiesAndBansAreHeldAtTheDoor(t *testing.T) {
	config := dots(core.Values{"SEATS": 20})
	config.Access = server.Access{
		Origins: []string{"https://friend.example"}, Banned: []string{"198.51.100.0/24"}, MaxPerAddress: 1, JoinsPerMinute: 2,
	}
	s := start(t, config)
	const forwarded = "X-Forwarded-For"
	for _, step := range [][3]string{
		{"Origin", "https://friend.example", "welcome"}, {"Origin", s.public, "welcome"}, {"Origin", "https://foe.example", "Forbidden"},
		{forwarded, "2001:db8::1", "welcome"}, {forwarded, "127.0.0.1, 2001:db8::2", "CROWDED"}, {forwarded, "2001:db8::3", "JOINS_TOO_FAST"},
		{forwarded, "192.0.2.1", "welcome"}, {forwarded, "198.51.100.7", "BANNED"},
	} {
		s.expectAnswer(step[0], step[1], step[2])
	}
	must(s.host.Command(s.ctx, "ban 192.0.2.1"))
	s.expectAnswer(forwarded, "192.0.2.1", "BANNED")
	s.waitForCloses("banned", 3)
	if s.metric(`morula_turned_away_total{reason="origin"}`) != 1 {
		t.Error("the origin's refusal has no metric")
	}

	config.Access.Proxies = []string{"none"}
	start(t, config).expectAnswer(forwarded, "198.51.100.7", "welcome")
}

func TestAHeldSeatCountsAgainstItsAddressButNotAgainstItsPlayer(t *testing.T) {
	config := dots(nil)
	config.Access = server.Access{MaxPerAddress: 1, LimitLoopback: true}
	s := start(t, config)
	var guest string
	for i := range 10 {
		c := s.dial(client.Options{Guest: guest})
		guest = c.Guest()
		s.spawnAt(1, c, c)
		s.check(c.Close())
		s.waitForCloses("dropped", i+1)
	}
	s.expectRefusal(client.Options{}, "crowded")
	ann := s.dial(client.Options{Guest: guest})
	if ann.Room().Name != "field" {
		t.Errorf("a new player went to %s", ann.Room().Name)
	}
	s.expectRefusal(client.Options{}, "crowded")
	s.dial(client.Options{Resume: ann.Token()})
}

func TestIdleSocketsCannotKeepAPlayerOut(t *testing.T) {
	config := dots(nil)
	config.Access.MaxConnections = 5
	s := start(t, config)
	ann := s.dial(client.Options{})
	s.spawnAt(1, ann, ann)
	for range 20 {
		s.dialRaw()
	}
	s.spawnAt(2, s.dial(client.Options{}), ann)
	if sockets := s.metric("morula_sockets"); sockets > 5 || s.metric(`morula_turned_away_total{reason="made_way"}`) == 0 {
		t.Errorf("%v sockets are open", sockets)
	}
}

func TestAJoinTicketIsWorkOrAPass(t *testing.T) {
	config := dots(core.Values{"SEATS": 20})
	key := []byte(strings.Repeat("k", 32))
	claims := jwt.MapClaims{"sub": "ann", "aud": "morula", "exp": time.Now().Add(time.Hour).Unix()}
	pass := must(jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(key))

	config.Ticket = server.Ticket{PassKey: key}
	s := start(t, config)
	s.expectRefusal(client.Options{}, "ticket")
	s.expectRefusal(client.Options{Pass: pass + "A"}, "ticket")
	s.expectRefusal(client.Options{Resume: "field#guess"}, "bad_token")
	ann := s.dial(client.Options{Pass: pass})
	for range 3 {
		s.dial(client.Options{Pass: pass})
	}
	s.expectRefusal(client.Options{Pass: pass}, "crowded")
	s.dial(client.Options{Resume: ann.Token()})

	config.Ticket.WorkBits = 8
	start(t, config).dial(client.Options{})

	config.Ticket.WorkBits = 24
	s = start(t, config)
	s.dial(client.Options{Pass: pass})
	r := s.dialRaw()
	r.text(hello)
	r.text(`{"proof":1}`)
	if _, last := r.closing(); !strings.Contains(last, "REASON_TICKET") {
		t.Errorf("a guess got %.100s", last)
	}
}

func writeCertificate(access server.Access, serial int64) *x509.Certificate {
	public, private, _ := ed25519.GenerateKey(nil)
	model := &x509.Certificate{SerialNumber: big.NewInt(serial), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	der := must(x509.CreateCertificate(rand.Reader, model, model, public, private))
	must(0, os.WriteFile(access.CertFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o600))
	must(0, os.WriteFile(access.KeyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}), 0o600))
	return must(x509.ParseCertificate(der))
}

func TestTLSFollowsItsFilesAndOutlastsBrokenOnes(t *testing.T) {
	config, dir := dots(nil), t.TempDir()
	config.Access = server.Access{CertFile: filepath.Join(dir, "cert.pem"), KeyFile: filepath.Join(dir, "key.pem")}
	trusted := x509.NewCertPool()
	trusted.AddCert(writeCertificate(config.Access, 1))
	s := start(t, config)
	address, trust := strings.TrimPrefix(s.public, "http://"), &tls.Config{RootCAs: trusted}
	serial := func() int64 {
		conn := must(tls.Dial("tcp", address, trust))
		defer conn.Close()
		return conn.ConnectionState().PeerCertificates[0].SerialNumber.Int64()
	}
	s.check(os.WriteFile(config.Access.KeyFile, []byte("half written"), 0o600))
	time.Sleep(1100 * time.Millisecond) // The files are looked at once a second.
	if serial() != 1 {
		t.Error("the first certificate is gone")
	}
	trusted.AddCert(writeCertificate(config.Access, 2))
	s.waitFor("the new certificate", func() bool { return serial() == 2 })

	conn, _, _, err := gobwas.Dialer{TLSConfig: trust}.Dial(s.ctx, "wss://"+address+"/ws")
	s.check(err)
	defer conn.Close()
	r := raw{s, conn}
	r.text(hello)
	if _, first := r.next(); !strings.Contains(string(first), "welcome") {
		t.Errorf("got %.100s", first)
	}
}

func TestOneAddressCannotMakeAllTheWorlds(t *testing.T) {
	const share = 4
	create := client.Options{Create: &client.NewLobby{Like: "field"}}
	for _, limited := range []bool{true, false} {
		config := dots(nil)
		config.Access.LimitLoopback = limited
		s := start(t, config)
		for range share {
			s.dial(create)
		}
		if limited {
			s.expectRefusal(create, "crowded")
		} else {
			s.dial(create)
		}
	}
}
