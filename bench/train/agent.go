package train

import "github.com/morula-engine/morula/core"

// Reward weighs the parts of a reward. The zero value means a Mass of 1.
type Reward struct {
	// Mass is for each unit of mass gained, so being eaten costs all of it. Team is the same for all of the agent's team.
	Mass, Team float32
	// Kills is for each life that the agent ends, Survival for each step in which it is not eaten, and Win for a round that it wins.
	Kills, Survival, Win float32
}

// agentState is where an agent is in its episode.
type agentState uint8

const (
	// A waiting agent has asked for a life, and its episode starts when it has one.
	waiting agentState = iota
	playing
	ended
)

// agent is the state that is kept for one agent between steps.
type agent struct {
	viewer
	Info
	state agentState
	steps int
}

// outcome is what one step brought a playing agent.
type outcome struct {
	// mass is what it has or, after a Restart, what it had until then.
	mass, teamGain float32
	kills          int32
	cause          Cause
	killer         core.PlayerID
	won            bool
}

// enter forgets the last episode.
func (a *agent) enter(state agentState, mass float32) {
	a.state, a.steps, a.Info = state, 0, Info{Mass: mass, Team: -1}
	if a.teams > 0 {
		a.Team = int32(a.team())
	}
}

// finishStep takes in a step's outcome, and writes its reward and flags at index i of the result.
func (a *agent) finishStep(o *outcome, weights *Reward, maxSteps int, out *Result, i int) {
	reward := core.Dot(weights.Mass, weights.Team, o.mass-a.Mass, o.teamGain) + float32(weights.Kills*float32(o.kills))
	if o.cause != Eaten {
		reward += weights.Survival
	}
	if o.won {
		reward += weights.Win
	}
	a.steps++
	a.Mass, a.Kills, a.Cause, a.Killer, a.Won = o.mass, a.Kills+o.kills, o.cause, int32(o.killer), o.won
	if a.Cause == 0 && maxSteps > 0 && a.steps >= maxSteps {
		a.Cause = TimeLimit
	}
	if a.Cause != 0 {
		a.state = ended
	}
	out.Rewards[i], out.Terminated[i], out.Truncated[i] = reward, o.cause != 0, a.Cause == TimeLimit
}

// skipStep is finishStep for an agent that was not playing.
func (r *Result) skipStep(i int) { r.Rewards[i], r.Terminated[i], r.Truncated[i] = 0, false, false }
