//go:build unix

package ws

import (
	"net"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	gobwas "github.com/gobwas/ws"
)

const crowd = 400

// BenchmarkTick has a crowd each send one input and get one update. It reports the
// CPU time of both ends: with the server polling, waking, and making net.Conn's own calls.
func BenchmarkTick(b *testing.B) {
	for name, wrap := range map[string]func(net.Conn) net.Conn{
		"polled":   func(c net.Conn) net.Conn { return c },
		"direct":   func(c net.Conn) net.Conn { return c },
		"portable": func(c net.Conn) net.Conn { return wrapped{Conn: c} },
	} {
		b.Run(name, func(b *testing.B) {
			var arrived sync.WaitGroup
			var servers, clients []*Conn
			for range crowd {
				near, far := socketPair(b)
				servers = append(servers, NewServer(wrap(near), Config{IdleTimeout: time.Minute}))
				clients = append(clients, NewClient(wrap(far), Config{}))
			}
			for _, c := range append(servers, clients...) {
				go func() { _ = c.Receive(func(Message) bool { arrived.Done(); return true }) }()
			}
			round := func(from []*Conn, m Message) {
				arrived.Add(len(from))
				for _, c := range from {
					_ = c.Send(m)
				}
				if name == "polled" && !from[0].side.ServerSide() {
					for _, c := range servers {
						c.Poll(isBinary, time.Now())
					}
				}
				arrived.Wait()
			}
			input, update, before := Message{Data: make([]byte, 18)}, Message{Data: make([]byte, 200)}, cpuTime(b)
			b.ReportAllocs()
			for b.Loop() {
				round(clients, input)
				round(servers, update)
			}
			b.ReportMetric(float64(cpuTime(b)-before)/float64(2*crowd*b.N), "cpu-ns/message")
		})
	}
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkMemory reports the heap and stack of a connection that has exchanged
// a message, without its net.Conn and the kernel's buffers.
func BenchmarkMemory(b *testing.B) {
	inUse := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc + stats.StackInuse)
	}
	for b.Loop() {
		var nears, fars [crowd]net.Conn
		for i := range crowd {
			nears[i], fars[i] = socketPair(b)
		}
		before := inUse()
		var ended [crowd]<-chan error
		for i := range crowd {
			ended[i] = echo(NewServer(nears[i], Config{IdleTimeout: time.Minute}))
			_, err := fars[i].Write(clientFrame(gobwas.OpBinary, true, "an input"))
			must(b, err)
			readFrame(b, fars[i])
		}
		b.ReportMetric((inUse()-before)/crowd, "B/connection")
		for i := range crowd {
			must(b, fars[i].Close())
			<-ended[i]
		}
	}
}
