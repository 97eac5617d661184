package train

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/replay"
)

func (r *trial) expect(t *testing.T, agent int, reward float32, terminated bool, info Info) {
	t.Helper()
	got := r.result.Infos[agent]
	if abs(got.Mass-info.Mass) < 0.01 {
		got.Mass = info.Mass
	}
	if abs(r.result.Rewards[agent]-reward) > 0.01 || r.result.Terminated[agent] != terminated || got != info {
		t.Fatalf("agent %d has the reward %v, terminated %v and %+v", agent, r.result.Rewards[agent], r.result.Terminated[agent], got)
	}
}

func TestTheEndOfARoundOrAWorldCostsNoMass(t *testing.T) {
	for _, countdown := range []int{0, 2} {
		r, x, y := empty(t, Config{Agents: 2, Senses: Senses{Ticks: 3}, Settings: core.Values{"ROUND_MASS": 420, "ROUND_COUNTDOWN": countdown}})
		r.worlds[0].Place(cells.Cell{Kind: cells.KindPellet, X: x, Y: y, R: 50})
		r.Step(r.actions, r.result)
		r.expect(t, 0, 25, true, Info{Mass: 425, Rank: 1, Team: -1, Cause: RoundOver, Won: true})
		r.expect(t, 1, 0, true, Info{Mass: 400, Rank: 2, Team: -1, Cause: RoundOver})
		for range 30 {
			r.Step(r.actions, r.result)
			r.expect(t, 0, 0, false, Info{Mass: 400, Rank: 1, Team: -1})
		}
	}
	r, x, y := empty(t, Config{Reward: Reward{Mass: 1, Team: 1}, Settings: core.Values{"MAP_HW": 2050, "MAP_HH": 2000, "WORLD_RESTART_MULT": 0.01}})
	r.worlds[0].Place(cells.Cell{Kind: cells.KindPellet, X: x, Y: y, R: 50})
	r.Step(r.actions, r.result)
	r.expect(t, 0, 50, true, Info{Mass: 425, Rank: 1, Team: -1, Cause: Restart})
}

func TestEachPartOfARewardHasItsWeight(t *testing.T) {
	for weights, want := range map[Reward][3]float32{
		{}: {400, -400, 0}, {Kills: 2}: {2, 0, 0}, {Survival: 1}: {1, 0, 1}, {Team: 1}: {400, -400, 400}, {Win: 5, Mass: 0.5}: {205, -200, 5},
	} {
		r, _, _ := empty(t, Config{Agents: 3, Reward: weights, Settings: core.Values{"TEAMS": 2, "ROUND_MASS": 2000, "DECAY_MIN": 1000}})
		w := &r.worlds[0]
		w.Place(cells.Cell{Player: 1, X: w.agents[1].x, Y: w.agents[1].y, R: 300})
		w.agents[0].Mass += 900
		r.Step(r.actions, r.result)
		r.expect(t, 0, want[0], true, Info{Mass: 1700, Rank: 1, Kills: 1, Cause: RoundOver, Won: true})
		r.expect(t, 1, want[1], true, Info{Team: 1, Killer: 1, Cause: Eaten})
		r.expect(t, 2, want[2], true, Info{Mass: 400, Rank: 2, Cause: RoundOver, Won: true})
	}
}

func TestEveryEpisodeStartsAliveAndItsRewardsAddUp(t *testing.T) {
	for mode, settings := range map[string]core.Values{
		"last-man-standing": {"ROUND_TIME": 4, "ROUND_COUNTDOWN": 1}, "teams": {"ROUND_TIME": 2}, "experimental": {"PLAYER_SPAWN_DELAY": 300},
		"ffa": {"ROUND_MASS": 1}, // It is won as it starts.
	} {
		settings["PELLET_COUNT"], settings["MAP_HW"], settings["MAP_HH"], settings["BOTS"] = 100, 2500, 2500, 4
		r := start(t, Config{Mode: mode, Settings: settings, MaxSteps: 60, Senses: Senses{Ticks: 2}})
		r.Reset(0, r.result)
		mass, episodes := r.result.Infos[0].Mass, 0
		for step := range 150 {
			over := r.result.Terminated[0] || r.result.Truncated[0]
			info, reward := r.play(uint64(step), 1).Infos[0], r.result.Rewards[0]
			if mass += reward; over {
				mass, episodes = info.Mass, episodes+1
			}
			if abs(mass-info.Mass) > 0.1 || over && (reward != 0 || r.result.Observations[0] != 1) || (info.Mass == 0) != (info.Cause == Eaten) {
				t.Fatalf("%s, step %d: the reward is %v, with %+v", mode, step, reward, info)
			}
		}
		if episodes < 2 {
			t.Errorf("%s had %d episodes", mode, episodes)
		}
	}
}

func TestARecordingReplaysWithRespawnsAndEndsAtARestore(t *testing.T) {
	r := start(t, Config{Agents: 3, MaxSteps: 20, ManualReset: true, Settings: core.Values{"PELLET_COUNT": 200}})
	saved, path := r.Save(0, nil), filepath.Join(t.TempDir(), "log")
	if err := r.Record(0, path); err != nil {
		t.Fatal(err)
	}
	r.Restore(0, saved)
	for step := range 70 {
		r.Respawn(r.play(uint64(step), 1).Truncated)
	}
	hash := r.worlds[0].Hash()
	r.Restore(0, saved)
	r.play(1, 5)
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if report, err := replay.VerifyLog(path, file, cells.Definition()); err != nil || report.Steps != 70 || report.Hash != hash || report.Incomplete != "" {
		t.Errorf("%d steps, incomplete %q, error %v", report.Steps, report.Incomplete, err)
	}
}

var tinyConfig = Config{Agents: 2, MaxSteps: 25, Senses: Senses{Velocities: true}, Settings: core.Values{"PELLET_COUNT": 20, "BOTS": 2, "VIRUS_COUNT": 2}}

func TestALoadedSnapshotLooksAndGoesOnTheSame(t *testing.T) {
	r, other := start(t, tinyConfig), start(t, tinyConfig)
	r.play(1, 20)
	loaded, err := other.Load(r.Save(0, nil).Bytes())
	if err != nil {
		t.Fatal(err)
	}
	other.Restore(0, loaded)
	if other.Observe(nil, other.result); !slices.Equal(r.result.Observations, other.result.Observations) {
		t.Error("it looks different")
	}
	if !reflect.DeepEqual(r.play(2, 30), other.play(2, 30)) {
		t.Error("it went another way")
	}
}

func FuzzLoad(f *testing.F) {
	r := start(f, tinyConfig)
	r.play(1, 20)
	f.Add(r.Save(0, nil).Bytes())
	f.Fuzz(func(_ *testing.T, data []byte) {
		if loaded, err := r.Load(data); err == nil {
			r.Restore(0, loaded)
			r.play(1, 3)
		}
	})
}

func TestARespawnKeepsClearOfOthersEvenRightAfterARestore(t *testing.T) {
	r, _, _ := empty(t, Config{Agents: 8, ManualReset: true, Settings: core.Values{"MAP_HW": 1500, "MAP_HH": 1500}})
	for range 10 {
		r.Restore(0, r.Save(0, nil))
		r.Respawn([]bool{true, true, true, true, false, false, false, false})
		all := r.worlds[0].Cells(nil)
		for i, c := range all {
			if len(all) != 8 || slices.ContainsFunc(all[:i], func(other cells.Cell) bool { return core.Length(c.X-other.X, c.Y-other.Y) < 400 }) {
				t.Fatalf("the cells are %v", all)
			}
		}
	}
}

func TestATeammatesNewLifeWithinAStepIsNoGain(t *testing.T) {
	r, _, _ := empty(t, Config{Agents: 2, Reward: Reward{Team: 1}, Senses: Senses{Ticks: 200}, Settings: core.Values{"TEAMS": 2, "BOTS": 1, "DECAY_MIN": 1e4}})
	w := &r.worlds[0]
	all := w.Cells(nil)
	bot := all[slices.IndexFunc(all, func(c cells.Cell) bool { return c.Player == 3 })]
	w.Place(cells.Cell{Player: 2, X: bot.X, Y: bot.Y, R: 3 * bot.R})
	r.Step(r.actions, r.result)
	if got, want := r.result.Rewards[0], -bot.R*bot.R/100; abs(got-want) > 0.01 || !w.Status(3).Alive {
		t.Errorf("the reward is %v, want %v, and the bot is %+v", got, want, w.Status(3))
	}
}
