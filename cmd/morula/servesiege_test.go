package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/morula-engine/morula/bench"
)

var siegeTime = flag.Duration("siege", 0, "run TestSiege, for this long with the limits per address off, and again with them on")

const honestPlayers, idlers, deafPlayers, flooders = 200, 5000, 200, 200

// TestSiege measures a room of honest players while hostile clients, on loopback, keep coming back.
// Those come from 127.0.0.2 to 127.0.0.5, which Linux has without being asked.
func TestSiege(t *testing.T) {
	if *siegeTime == 0 {
		t.Skip("a long run: give -siege 60s")
	}
	t.Run("limits off", func(t *testing.T) { besiege(t) })
	// The honest players all have one address, so each address may have as many.
	t.Run("limits on", func(t *testing.T) { besiege(t, "--limit-loopback", "--max-per-address", fmt.Sprint(honestPlayers)) })
}

func besiege(t *testing.T, args ...string) {
	s := startServer(t, append(args, "--mode", "ffa")...)
	ctx, stop := context.WithCancel(t.Context())
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer stop()
	var honest bench.LoadReport
	var honestErr error
	crowd.Go(func() {
		honest, honestErr = bench.Load(ctx, bench.LoadOptions{URL: s.url, Players: honestPlayers, Duration: *siegeTime + time.Hour, Progress: t.Output()})
	})
	for deadline := time.Now().Add(time.Minute); s.figures().sum("morula_players") < honestPlayers; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the honest players did not all get in")
		}
	}
	for i := range idlers + deafPlayers + flooders {
		crowd.Go(func() { harass(ctx, strings.TrimPrefix(s.url, "http://"), i) })
	}

	fmt.Println("  time  sockets  players  mean tick  late  resident  server CPU")
	const readings = 10
	first := s.figures()
	last, peak, began := first, 0.0, time.Now()
	readAt := began
	for range readings {
		time.Sleep(*siegeTime / readings)
		now := s.figures()
		_, late, meanMs := now.ticksSince(last)
		resident := now.mebibytes("process_resident_memory_bytes")
		busy := (now["process_cpu_seconds_total"] - last["process_cpu_seconds_total"]) / time.Since(readAt).Seconds()
		fmt.Printf("%5.0fs %8.0f %8.0f %7.2f ms %5.0f %5.0f MiB %10.0f%%\n",
			time.Since(began).Seconds(), now["morula_sockets"], now.sum("morula_players"), meanMs, late, resident, 100*busy)
		last, peak, readAt = now, max(peak, resident), time.Now()
	}
	stop()
	crowd.Wait()
	ticks, late, _ := last.ticksSince(first)
	fmt.Printf("late ticks: %.0f of %.0f (%.2f%%)\nresident memory: %.0f MiB before, %.0f MiB at most\nhonest players:\n%v\n",
		late, ticks, 100*late/ticks, first.mebibytes("process_resident_memory_bytes"), peak, honest)
	for _, series := range slices.Sorted(maps.Keys(last)) {
		if strings.Contains(series, "{reason=") {
			fmt.Printf("%s %.0f\n", series, last[series])
		}
	}
	if honestErr != nil || honest.Connected != honestPlayers || honest.Dropped > 0 {
		t.Errorf("the honest players suffered: %v", honestErr)
	}
	if last[`morula_closed_connections_total{reason="flood"}`] == 0 || last[`morula_closed_connections_total{reason="malformed"}`] > 0 {
		t.Error("the flood was not taken for one, so it measures nothing")
	}
}

// harass is the ith hostile client. It comes back a second after the server is rid of it.
func harass(ctx context.Context, address string, i int) {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(2+i%4))}}
	// They arrive over two seconds, all kinds mixed.
	for pause := time.Duration(i%200) * 10 * time.Millisecond; rest(ctx, pause); pause = time.Second {
		conn, err := dialer.DialContext(ctx, "tcp", address)
		if err != nil {
			continue
		}
		unhook := context.AfterFunc(ctx, func() { _ = conn.Close() })
		switch {
		case i < idlers:
			idle(conn, i%3)
		case i < idlers+deafPlayers:
			playDeaf(ctx, conn)
		default:
			flood(conn, i/4%2 == 0)
		}
		unhook()
		_ = conn.Close()
	}
}

// rest reports whether the whole time passed.
func rest(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

const upgradeHead = "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
	"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"

// idle sends none, half or all of a handshake, and then nothing.
func idle(conn net.Conn, halves int) {
	_, _ = io.WriteString(conn, upgradeHead[:len(upgradeHead)*halves/2])
	for answer := make([]byte, 256); ; {
		if _, err := conn.Read(answer); err != nil {
			return
		}
	}
}

func sayHello(conn net.Conn) bool {
	_, _ = io.WriteString(conn, upgradeHead)
	answer := make([]byte, 512)
	n, _ := conn.Read(answer)
	return bytes.Contains(answer[:n], fmt.Append(nil, http.StatusSwitchingProtocols)) &&
		wsutil.WriteClientText(conn, []byte(`{"hello":{"version":1,"profile":{"name":"Pest"}}}`)) == nil
}

// spawnInput is a batch of one input, as docs/protocol.md has it.
func spawnInput(sequence byte) []byte { return []byte{2, sequence, 0, 0, 0, 0, 0, 0, 0, 8, 1, 0, 0} }

// playDeaf spawns, and shows that it lives, but never reads.
func playDeaf(ctx context.Context, conn net.Conn) {
	_ = conn.(*net.TCPConn).SetReadBuffer(4096)
	for sequence, alive := byte(1), sayHello(conn); alive; sequence++ {
		alive = wsutil.WriteClientBinary(conn, spawnInput(sequence)) == nil && rest(ctx, time.Second)
	}
}

// flood writes as fast as its socket takes it, and pays no heed to a close.
func flood(conn net.Conn, chat bool) {
	frame := ws.NewBinaryFrame(spawnInput(1))
	if chat {
		frame = ws.NewTextFrame([]byte(`{"chat":"spam"}`))
	}
	volley := bytes.Repeat(ws.MustCompileFrame(ws.MaskFrame(frame)), 500)
	for alive := sayHello(conn); alive; {
		_, err := conn.Write(volley)
		alive = err == nil
	}
}
