package client_test

import (
	"context"
	"fmt"
	"log"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/server"
)

// A bot joins over UDP, spawns, and waits until it sees itself.
func Example() {
	address, stop := serve(anyPort, server.Config{Rooms: []server.Room{{Name: "gems", Game: gems.Definition()}}})
	defer stop()

	ctx := context.Background()
	c, err := client.Dial(ctx, address, client.Options{Name: "Ann", Room: "gems", UDP: true})
	if err != nil {
		log.Print(err)
		return
	}
	defer c.Close()

	if err := c.Send(core.Input{Action: core.ActionSpawn}); err != nil {
		log.Print(err)
	}
	err = c.Receive(ctx, func(client.Update) bool {
		world := c.World()
		for e := range world.Moving() {
			if player, known := world.Player(e.Owner); known && e.Owner == world.Self {
				fmt.Println(player.Name, "is playing", c.Room().Game)
				return false
			}
		}
		return true
	})
	if err != nil {
		log.Print(err)
	}
	// Output: Ann is playing gems
}
