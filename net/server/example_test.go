package server_test

import (
	"context"
	"fmt"
	"log"
	"net"

	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/server"
	"github.com/morula-engine/morula/net/web"
)

func Example() {
	game := gems.Definition()
	game.Client = web.Game(game.Name)
	s, err := server.New(server.Config{Rooms: []server.Room{{Name: "garden", Game: game}}})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}

	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer stop()
		rooms, err := client.Rooms(ctx, "http://"+listener.Addr().String())
		if err != nil {
			log.Print(err)
		}
		for _, room := range rooms {
			fmt.Println(room.Name, "plays", room.Game)
		}
	}()
	if err := s.Serve(ctx, listener, nil); err != nil {
		log.Fatal(err)
	}
	// Output: garden plays gems
}

func ExampleHeadless() {
	game := gems.Definition()
	values, err := game.Resolve("", nil)
	if err != nil {
		log.Fatal(err)
	}
	h := server.NewHeadless(game, values, 1, 1)
	defer h.Close()
	h.Join()
	h.World().Step(15)
	everything, changes := h.Broadcast(nil), h.Broadcast(nil)
	fmt.Println(changes < everything)
	// Output: true
}
