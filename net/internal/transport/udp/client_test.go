package udp

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/internal/wire"
)

func cut(tag, number uint32, age uint8, state []byte) (datagrams [][]byte) {
	new(cutter).cut(tag, number, age, state, func(datagram []byte) { datagrams = append(datagrams, bytes.Clone(datagram)) })
	return datagrams
}

func TestPartsJoinOnceInAnyOrderWithAnyOneLost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var a assembly
	number := uint32(0)
	for count := range maxParts {
		for _, size := range []int{count*maxPartBytes + 1, count*maxPartBytes + 500, (count + 1) * maxPartBytes} {
			for lost := range min(count+1, 3) {
				state := make([]byte, size)
				for i := range state {
					state[i] = byte(random.Uint32())
				}
				number++
				datagrams := cut(0, number, 2, state)
				random.Shuffle(len(datagrams), func(i, j int) { datagrams[i], datagrams[j] = datagrams[j], datagrams[i] })
				var whole [][]byte
				for _, datagram := range slices.Repeat(datagrams[lost:], 2) {
					if message := a.add(datagram); message != nil {
						whole = append(whole, bytes.Clone(message))
					}
				}
				if lost > 1 && len(whole) > 0 || lost <= 1 && (len(whole) != 1 || !bytes.Equal(whole[0], appendNumbered(nil, number, 2, state))) {
					t.Fatalf("%d bytes with %d parts lost gave %d messages, or a wrong one", size, lost, len(whole))
				}
			}
		}
	}
}

func TestClientIgnoresDatagramsWithoutItsTag(t *testing.T) {
	c := must(NewClient(nil, []byte("0123456789abcdef")))
	c.hear(appendChallenge(nil, c.token.tag()+1, 5))
	if c.hear(cut(c.token.tag()+1, 1, 0, []byte("state"))[0]) != nil || c.Hearing() || c.report.proof != 0 {
		t.Error("a stranger was heard")
	}
}

func TestInputsThatNobodyAcknowledgesAreBounded(t *testing.T) {
	c, next := must(NewClient(clientSocket{send: func([]byte) {}}, make([]byte, 16))), uint32(1)
	for range 3 * maxPending {
		c.Queue([]core.Input{{}})
		c.Flush(time.Now(), 0, func(first uint32, inputs []core.Input) {
			if first != next {
				t.Fatalf("input %d took the control connection in place of %d", first, next)
			}
			next += uint32(len(inputs))
		})
	}
	if len(c.pending) > maxPending || next != 3*maxPending+1 {
		t.Errorf("%d inputs are kept, and %d were sent", len(c.pending), next-1)
	}
}

// FuzzClient reads its input as datagrams, each with a length in place of the tag.
func FuzzClient(f *testing.F) {
	stage := replicate.New(testgame.Open(), must(testgame.Open().Resolve("", core.Values{"BOTS": 5.0})), 1, 1)
	defer stage.Close()
	var baseline wire.Baseline
	var datagrams []byte
	for i := range uint32(3) {
		stage.World.Step(10)
		stage.Capture(int64(i))
		stage.Broadcast(1, func(_ int, u *replicate.Update) {
			state := u.State(&baseline)
			datagrams = append(datagrams, cut(uint32(partHeaderBytes+len(state)), i+1, uint8(min(i, 1)), state)[0]...)
		})
	}
	f.Add(appendChallenge(datagrams, challengeBytes, 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		c := must(NewClient(nil, make([]byte, 16)))
		for len(data) > 4 {
			size := min(max(int(binary.LittleEndian.Uint16(data)), 4), len(data))
			datagram, before := slices.Concat(make([]byte, 4), data[4:size]), c.report.state
			data = data[size:]
			if message := c.hear(datagram); message != nil {
				if state, _ := c.Apply(message); state != nil && !after(c.report.state, before) {
					t.Fatalf("state %d followed %d", c.report.state, before)
				}
			}
			if len(c.states.held) > maxAge+1 {
				t.Fatalf("%d states are held", len(c.states.held))
			}
		}
	})
}
