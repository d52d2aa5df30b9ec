#include <csignal>

#include <gmock/gmock.h>

#include "fray/client/client.hpp"
#include "player.hpp"

namespace fray {
namespace {

using namespace std::chrono_literals;
using client::Client;
using client::ConnectionError;
using protocol::parse_address;
using testing::HasSubstr;
using testing::ThrowsMessage;

void poll_until(Client& client, const std::function<bool()>& done) {
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (!done()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("the client never got there");
    client.poll(1ms);
  }
}

class ClientLink : public testing::Test {
 protected:
  // Returns the flags that serve with it.
  std::vector<std::string> certify(const std::string& name, const std::string& host) const {
    const kit::Finished made =
        kit::run({"openssl", "req", "-x509", "-newkey", "ed25519", "-noenc", "-subj", "/CN=" + name, "-addext",
                  "subjectAltName=" + host, "-out", folder / name, "-keyout", folder / (name + ".key")});
    EXPECT_EQ(made.status, 0) << made.err;
    return {"--store", folder / "fray.db", "--tls-cert", folder / name, "--tls-key", folder / (name + ".key")};
  }

  kit::TempFolder folder;
};

TEST_F(ClientLink, EveryCommandRunsOnceOverTlsThoughTheServerKeepsDying) {
  constexpr std::size_t batch = 10;
  std::vector<std::string> flags = certify("ours", "IP:127.0.0.1");
  flags.insert(flags.end(), {"--password", "sesame"});
  std::optional<kit::Server> server(flags);
  flags.insert(flags.end(), {"--listen", server->address()});
  Client client(parse_address("tls://" + server->address()), {.password = "sesame", .ca_file = folder / "ours"});
  client.listen({.on_refusal = [](const protocol::Error& error, const protocol::Action& /*action*/) {
    ADD_FAILURE() << error.what();
  }});
  client.hello("Aki");
  client.join(client.create("shrine"));

  for (const int signal : {SIGKILL, SIGTERM, SIGKILL}) {
    for (std::size_t i = 0; i < batch; ++i) client.command(protocol::Action{.kind = "wait"});
    poll_until(client, [&] { return client.unanswered_commands() < batch; });
    server->stop(signal);
    poll_until(client, [&] { return client.link() == client::Link::reconnecting; });
    server.emplace(flags);
    poll_until(client, [&] { return client.unanswered_commands() == 0; });
  }
  EXPECT_EQ(client.ask(protocol::request::Join{client.match().code}).ok.next_seq, 3 * batch + 1);
}

TEST_F(ClientLink, ACertificateMustBeTrustedAndNameTheHost) {
  certify("theirs", "DNS:localhost");
  const kit::Server server(certify("ours", "DNS:localhost"));
  const auto connect = [&](const std::string& host, const std::string& ca_file) {
    return
        [=, &server] { Client({host, parse_address(server.address()).port, true}, {.ca_file = ca_file}).hello("Aki"); };
  };
  EXPECT_NO_THROW(connect("localhost", folder / "ours")());
  EXPECT_THAT(connect("localhost", ""), ThrowsMessage<ConnectionError>(HasSubstr("not trusted")));
  EXPECT_THAT(connect("localhost", folder / "theirs"), ThrowsMessage<ConnectionError>(HasSubstr("not trusted")));
  EXPECT_THAT(connect("127.0.0.1", folder / "ours"), ThrowsMessage<ConnectionError>(HasSubstr("mismatch")));
  EXPECT_THAT(connect("localhost", folder / "absent"), ThrowsMessage<ConnectionError>(HasSubstr("absent")));
}

TEST_F(ClientLink, GivesUpOnAServerThatStaysAway) {
  kit::Server server;
  Client client(parse_address(server.address()), {.reconnect_for = 200ms});
  client.hello("Aki");
  server.stop(SIGKILL);
  EXPECT_THAT([&] { client.scenarios(); }, ThrowsMessage<ConnectionError>(HasSubstr("Cannot connect")));
}

}  // namespace
}  // namespace fray
