// Package kit holds the parts that most small games need. Each is optional.
//
//   - [Seats] hands out player ids, adds bots, lists the standings, and knows whom each spectator follows.
//   - [MatchEnd] ends a match a moment after it is decided.
//   - [Direction], [Trigger] and [Autopilot] read keys, fire guns and drive bots. [FixedStep] cuts time into equal steps.
//   - [Angle], [Path] and [Polygon] test collisions exactly, however fast things move.
//   - [AppendOwn] packs a viewer's own state in the layout that the browser's arcade kit reads.
//
// All of it gives the same bits on every machine, and none of it allocates in a step.
package kit
