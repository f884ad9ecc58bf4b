// Package cluster is a queue of opaque jobs over NATS JetStream. A [Coordinator]
// is the [jobs.Runner] at one end, and a [Worker] plays at the other.
//
// The server holds nothing that cannot be made again. What has been played is in
// the coordinator's league or checkpoint, and what is being played is in its memory.
// JetStream gives each job to one worker and takes it back from one that falls
// silent; the coordinator accepts the first sound result of each, and no other.
package cluster

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Settings say where the server is and how to be let in. Just one of Listen and URL is set.
type Settings struct {
	// Listen is the HOST:PORT of a server to embed.
	Listen string
	// URL names the servers of an existing cluster, with commas between them.
	URL string
	// Queue keeps apart the runs that share a cluster.
	Queue string
	// Token is the shared secret, which on loopback is by default the user's own.
	// Credentials is a NATS credentials file.
	Token, Credentials string
	// Cert and Key are the files of our certificate, and CA that of the authority
	// that must have signed the other side's.
	Cert, Key, CA string
}

var queueName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,32}$`)

// Check says what is wrong with the settings. No error quotes a secret.
func (s Settings) Check() error {
	switch {
	case !queueName.MatchString(s.Queue):
		return errors.New("the name of a queue has 1 to 32 letters, digits, dashes and underscores")
	case (s.Cert == "") != (s.Key == ""):
		return errors.New("--tls-cert and --tls-key go together")
	case s.Listen == "":
		_, err := s.servers()
		return err
	case s.Credentials != "":
		return errors.New("--creds is for an existing cluster: --listen takes a token, or certificates with --tls-ca")
	case s.CA != "" && s.Cert == "":
		return errors.New("with --listen, --tls-ca needs --tls-cert and --tls-key")
	}
	host, _, err := s.address()
	if err == nil && !loopback(host) && s.Token == "" && s.CA == "" {
		return fmt.Errorf("listening on %s lets other machines in, so it needs a token: "+
			"set SANDTABLE_TOKEN, or give --token-file", s.Listen)
	}
	return err
}

func (s Settings) address() (host string, port int, err error) {
	host, digits, err := net.SplitHostPort(s.Listen)
	if err == nil {
		port, err = net.LookupPort("tcp", digits)
	}
	if err != nil || digits == "" || strings.Contains(host, "@") {
		return "", 0, errors.New("--listen takes HOST:PORT, such as 127.0.0.1:4222")
	}
	return host, port, nil
}

func loopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// A serverList is the URLs of [Settings.URL].
type serverList []*url.URL

func (s Settings) servers() (list serverList, err error) {
	for text := range strings.SplitSeq(s.URL, ",") {
		text = strings.TrimSpace(text)
		if !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		// What follows the host would be the rest of a secret that has a character such as / or #.
		u, err := url.Parse(text)
		if err != nil || u.Hostname() == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") ||
			!slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) ||
			u.User == nil && len(list) == 0 && strings.Contains(s.URL, "@") {
			return nil, errors.New("--nats takes a URL such as nats://HOST:4222, with any secret percent-encoded")
		}
		list = append(list, u)
	}
	return list, nil
}

// String leaves out the secrets that the URLs may hold.
func (l serverList) String() string {
	var hosts []string
	for _, u := range l {
		hosts = append(hosts, u.Scheme+"://"+u.Host)
	}
	return strings.Join(hosts, ",")
}

// token returns the token, or the name of the user, in the first URL.
func (l serverList) token() string { return l[0].User.Username() }

func (l serverList) namesOnlyAUser() bool {
	_, password := l[0].User.Password()
	return l.token() != "" && !password
}

func (l serverList) onLoopback() bool {
	return !slices.ContainsFunc(l, func(u *url.URL) bool { return !loopback(u.Hostname()) })
}

func (l serverList) overWebSocket() bool { return strings.HasPrefix(l[0].Scheme, "ws") }
