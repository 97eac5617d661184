package cells

import (
	"bytes"
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
)

func TestNewcomersJoinTheSmallestTeam(t *testing.T) {
	w := newTable(t, core.Values{"TEAMS": 3})
	for range 6 {
		w.world.Join()
	}
	w.world.Leave(1)
	w.world.Leave(2)
	w.world.Leave(5)
	if got := []core.PlayerID{w.world.Join(), w.world.Join(), w.world.Join()}; !slices.Equal(got, []core.PlayerID{2, 1, 5}) {
		t.Errorf("the newcomers are %v", got)
	}
}

func TestTeammatesPushAndRivalsEat(t *testing.T) {
	w := newTable(t, core.Values{"TEAMS": 2, "PLAYER_SPEED": 0})
	big, rival, mate := w.seat(0, 0, 300), w.seat(0, 0, 100), w.seat(-220, 0, 100)
	w.tick(10)
	a, b := w.Status(big), w.Status(mate)
	if w.Status(rival).Alive || !b.Alive || a.X-b.X < 400 {
		t.Errorf("the cells are %v", w.Cells(nil))
	}
	if own := w.own(big); !bytes.HasSuffix(own, []byte{OwnMoreTeams, 255, 0}) || own[0]&OwnMore == 0 {
		t.Errorf("the viewer is told %v", own)
	}
}

func TestAMotherCellShedsWhatItEats(t *testing.T) {
	w := newTable(t, core.Values{"MOTHER_IDLE_RATE": 0})
	w.Place(Cell{Kind: KindMother, R: 149})
	w.Place(Cell{Kind: KindEjected, R: 40})
	w.Place(Cell{Kind: KindVirus, R: 100})
	prey := w.seat(20, 0, 80)
	w.tick(60)
	// It ate a mass of 16 and of 64, and each pellet of 1 costs it 2.
	pellets, died := len(w.all(KindPellet)), w.heard(core.EventDied)
	if pellets < 40 || pellets > 41 || w.all(KindMother)[0].R != 149 || len(w.all(KindVirus)) != 1 || len(died) != 1 || died[0].Player != prey {
		t.Errorf("%d pellets, mothers %v, viruses %v, deaths %v", pellets, w.all(KindMother), w.all(KindVirus), died)
	}
	w.seat(0, 0, 500)
	if w.tick(1); len(w.all(KindMother)) != 0 || len(w.all(KindPlayer)) < 8 {
		t.Errorf("eating it gave %d cells", len(w.all(KindPlayer)))
	}
}

func TestIdleSheddingIsBoundedAndAddsToThePellets(t *testing.T) {
	w := newTable(t, core.Values{"MOTHER_COUNT": 2, "MOTHER_IDLE_RATE": 50, "MOTHER_MAX_PELLETS": 10, "PELLET_COUNT": 100})
	if w.tick(100); len(w.all(KindPellet)) != 120 || len(w.all(KindMother)) != 2 {
		t.Errorf("%d pellets and %d mother cells", len(w.all(KindPellet)), len(w.all(KindMother)))
	}
}

func TestARoundEndsOnATimerOrAtAMassAndCountsDown(t *testing.T) {
	for ticks, changes := range map[int]core.Values{201: {"ROUND_TIME": 10}, 2: {"ROUND_MASS": 900}} {
		changes["ROUND_COUNTDOWN"] = 3
		w := newTable(t, changes)
		small, big := w.seat(-9000, 0, 100), w.seat(9000, 0, 300)
		if w.tick(ticks - 1); w.round.Phase != RoundPlaying {
			t.Fatalf("%v: the round is %+v", changes, w.round)
		}
		w.tick(1)
		if own := w.own(small); !bytes.HasSuffix(own, []byte{OwnMoreRound, byte(RoundWon), 3, 0, byte(big), 0, 2, 0}) || w.heard(core.EventNotice)[0].Player != big {
			t.Errorf("%v: the viewer is told %v", changes, own)
		}
		w.tick(61)
		if cells := w.Cells(nil); w.round.Phase != RoundPlaying || len(cells) != 2 || cells[1].R != 32 {
			t.Errorf("%v: the next round is %+v, with %v", changes, w.round, cells)
		}
	}
}

func TestTheLastManStandingWinsAsTheWallsCloseIn(t *testing.T) {
	w := newTable(t, core.Values{
		"LAST_MAN_STANDING": true, "BORDER_SHRINK_TIME": 20, "BORDER_MIN": 0.02, "ROUND_COUNTDOWN": 1, "PELLET_COUNT": 500, "VIRUS_COUNT": 5,
	})
	reach := func(phase RoundPhase) {
		t.Helper()
		w.until(500, "the phase came", func() bool { return w.round.Phase == phase })
	}
	first := w.seat(0, 0, 100)
	if w.tick(100); w.round.Phase != RoundWaiting {
		t.Fatalf("one person is in %+v", w.round)
	}
	second := w.seat(9000, 0, 100)
	reach(RoundStarting)
	reach(RoundPlaying)
	w.tick(200)
	late := w.world.Join()
	w.act(late, core.ActionSpawn, 0)
	w.tick(5)
	walls := 20000 * (w.round.Border + sweepShare)
	if walls > 10200 || w.Status(late).Alive || slices.ContainsFunc(w.Cells(nil), func(c Cell) bool { return max(c.X, -c.X, c.Y, -c.Y) > walls }) {
		t.Fatalf("the round is %+v, and the latecomer %+v", w.round, w.Status(late))
	}
	if _, err := w.world.Command(core.Command{Name: "mass", Player: second, Value: 2500}); err != nil {
		t.Fatal(err)
	}
	w.world.Input(first, core.Input{})
	w.world.Input(second, core.Input{})
	if reach(RoundWon); w.round.Winner != second || w.Status(first).Alive {
		t.Errorf("the round ended as %+v", w.round)
	}
	reach(RoundPlaying)
	if w.tick(1); w.round.Border < 0.99 || !w.Status(late).Alive || !w.Status(second).Alive || w.Status(first).Alive {
		t.Errorf("the next round is %+v", w.round)
	}
}

func TestMinionsFollowObeyAndLeaveWithTheirOwner(t *testing.T) {
	w := newTable(t, core.Values{"MINIONS": 3, "MINION_SIZE": 100})
	owner := w.seat(0, 0, 100)
	w.world.Input(owner, core.Input{X: 19000})
	w.tick(5)
	joined := w.heard(core.EventBotJoined)
	if len(joined) != 3 || joined[0].Other != owner || len(w.Standings(nil)) != 1 || w.Status(joined[0].Player).AimX != 19000 {
		t.Fatalf("the minions are %v", joined)
	}
	w.act(owner, ActionMinionFreeze, 0)
	was := w.Status(joined[0].Player)
	if w.tick(5); !near(w.Status(joined[0].Player).X, was.X) || !bytes.HasSuffix(w.own(owner), []byte{OwnMoreMinions, 3, 1}) {
		t.Errorf("a frozen minion went from %+v to %+v", was, w.Status(joined[0].Player))
	}
	w.act(owner, ActionMinionSplit, 1)
	if w.tick(1); len(w.all(KindPlayer)) != 7 {
		t.Errorf("splitting gave %v", w.all(KindPlayer))
	}
	w.world.Leave(owner)
	if w.tick(2); len(w.all(KindPlayer)) != 0 || len(w.heard(core.EventBotLeft)) != 3 {
		t.Errorf("%v stayed", w.all(KindPlayer))
	}
}

func TestAHuntingBot(t *testing.T) {
	start := func(t *testing.T) (*table, Status) {
		w := newTable(t, core.Values{"BOTS": 1, "HUNTING_BOTS": 1, "BOT_SPAWN_SIZE": 300})
		w.tick(1)
		w.cells.X[w.seats[1].players[0].Start()], w.cells.Y[w.seats[1].players[0].Start()] = 0, 0
		w.tick(1)
		return w, w.Status(1)
	}
	t.Run("flees", func(t *testing.T) {
		w, at := start(t)
		w.seat(at.X+1200, at.Y, 600)
		if w.tick(40); w.Status(1).X > at.X-200 {
			t.Errorf("it went from %+v to %+v", at, w.Status(1))
		}
	})
	t.Run("splits to kill", func(t *testing.T) {
		w, at := start(t)
		prey := w.seat(at.X, at.Y+750, 120)
		if w.tick(25); w.Status(prey).Alive || len(w.all(KindPlayer)) != 2 {
			t.Errorf("the cells are %v", w.Cells(nil))
		}
	})
	t.Run("finds food", func(t *testing.T) {
		w, at := start(t)
		w.Place(Cell{Kind: KindPellet, X: at.X - 900, Y: at.Y + 300, R: 10})
		w.until(100, "it ate the pellet", func() bool { return len(w.all(KindPellet)) == 0 })
	})
}
