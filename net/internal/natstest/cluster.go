package natstest

import (
	"fmt"
	"net"
	"strings"
	"testing"
)

// Cluster is three servers, which may still be electing a leader.
type Cluster []*Server

// RunCluster starts a cluster, as Run does a server.
func RunCluster(t testing.TB) Cluster {
	t.Helper()
	// Each node must know every route before it starts. A port is held until its node takes it.
	var ports []net.Listener
	var routes []string
	for range 3 {
		port, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		ports, routes = append(ports, port), append(routes, "nats://"+port.Addr().String())
	}
	var c Cluster
	for i, port := range ports {
		name := fmt.Sprint("node", i)
		port.Close()
		c = append(c, Run(t, "--name", name, "--cluster_name", "test", "--cluster", routes[i], "--routes", strings.Join(routes, ",")))
		c[i].Name = name
	}
	return c
}

// URL lists every node.
func (c Cluster) URL() string { return c[0].URL + "," + c[1].URL + "," + c[2].URL }

// Node returns the node with a name, or nil.
func (c Cluster) Node(name string) *Server {
	for _, node := range c {
		if node.Name == name {
			return node
		}
	}
	return nil
}
