#include "fray/client/client.hpp"

#include <thread>

#include <gmock/gmock.h>

#include "fray/client/connection.hpp"
#include "fray/client/keys.hpp"
#include "fray/client/tokens.hpp"
#include "fray/kit/paths.hpp"
#include "mock_server.hpp"

namespace fray::client {
namespace {

using namespace std::chrono_literals;
using namespace protocol::request;
using protocol::Action;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr auto patience = 30s;

TEST(Connection, ALineThatIsCutByATimeoutArrivesWhole) {
  MockServer server;
  Connection connection(server.address());
  server.say_bytes("hal");
  EXPECT_EQ(connection.receive(5ms), std::nullopt);
  server.say_bytes("ves\r\n");
  EXPECT_EQ(connection.receive(patience), "halves");
}

TEST(Connection, CarriesALineOfTensOfMegabytes) {
  MockServer server;
  Connection connection(server.address());
  const std::string line(std::size_t{40} << 20, 'x');
  const std::jthread speaker([&] { server.say(line); });
  EXPECT_TRUE(connection.receive(patience) == line);
}

TEST(Connection, GivesTheLastLinesBeforeItTellsOfTheClose) {
  MockServer server;
  Connection connection(server.address());
  server.say("farewell");
  server.hang_up();
  EXPECT_EQ(connection.receive(patience), "farewell");
  EXPECT_THAT([&] { connection.receive(patience); },
              ThrowsMessage<ConnectionError>(HasSubstr("closed the connection")));
}

TEST(Connection, NamesTheAddressAtWhichNobodyListens) {
  const protocol::Address gone = MockServer().address();
  EXPECT_THAT([&] { const Connection connection(gone); }, ThrowsMessage<ConnectionError>(HasSubstr(gone.text())));
}

std::string snapshot(int rev, int tick) {
  return R"({"type":"snapshot","match":"M","rev":)" + std::to_string(rev) + R"(,"state":{"tick":)" +
         std::to_string(tick) + R"(,"turn":{"seat":1,"actor":1},"entities":[{"id":1,"seat":1,"alive":true,)" +
         R"("skills":[{"name":"mend","cancellable":true}]}]}})";
}

std::string update(int rev, const std::string& event) {
  return R"({"type":"update","match":"M","rev":)" + std::to_string(rev) + R"(,"events":[)" + event + "]}";
}

std::string tick_event(int tick) { return R"({"event":"tick","tick":)" + std::to_string(tick) + '}'; }

class SeatedClient : public testing::Test {
 protected:
  SeatedClient() {
    server.say(snapshot(3, 10));
    server.say(R"({"type":"ok","id":1,"seat":1,"next_seq":7})");
    client.join("M");
    server.hear<Join>();
    client.listen({.on_refusal = [this](const auto& error,
                                        const Action& action) { refusals.push_back(error.code() + " " + action.kind); },
                   .on_delay = [this](const auto& error) { refusals.push_back("delayed: " + error.code()); }});
  }

  void poll_until(const std::function<bool()>& done) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!done()) {
      if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("the client never got there");
      client.poll(1ms);
    }
  }

  template <class Kind = Command>
  Kind next() {
    poll_until([&] { return server.has_news(); });
    return server.hear<Kind>();
  }

  void press(std::string_view keys) {
    for (const char letter : keys) client.command({.kind = "move", .dir = direction_for(static_cast<Key>(letter))});
  }

  void expect_move(std::int64_t seq, const std::string& dir) {
    const Command command = next();
    EXPECT_EQ(command.seq, seq);
    EXPECT_EQ(command.action.dir, dir);
  }

  MockServer server;
  Client client{server.address()};
  std::vector<std::string> refusals;
};

TEST_F(SeatedClient, SendsQuickKeysInOrderAndGivesARefusedSeqToTheNext) {
  press("hjk");
  expect_move(7, "w");
  server.accept_it();
  expect_move(8, "s");
  server.refuse_it("illegal_action");
  expect_move(8, "n");
  EXPECT_THAT(refusals, ElementsAre("illegal_action move"));
}

TEST_F(SeatedClient, AsksTheServerToQueueOnlyWhenToldTo) {
  client.command(Action{.kind = "wait"}, /*queue=*/true);
  press("h");
  EXPECT_EQ(next().queue, true);
  server.accept_it();
  EXPECT_EQ(next().queue, std::nullopt);
}

TEST_F(SeatedClient, SendsACommandAgainUntilItsOutcomeIsKnown) {
  press("hj");
  for (const char* code : {"rate_limited", "unavailable", "unavailable"}) {
    expect_move(7, "w");
    server.refuse_it(code);
  }
  expect_move(7, "w");
  server.accept_it(R"(,"duplicate":true)");
  expect_move(8, "s");
  EXPECT_THAT(refusals, ElementsAre("delayed: unavailable"));
}

TEST_F(SeatedClient, FollowsItsMatchUntilALeaveIsAccepted) {
  for (const bool is_accepted : {false, true}) {
    client.send(protocol::request::Leave{});
    next<protocol::request::Leave>();
    is_accepted ? server.accept_it() : server.refuse_it("rate_limited");
    EXPECT_TRUE(client.poll(std::chrono::milliseconds::max()));
    EXPECT_EQ(client.match().following, !is_accepted);
  }
}

TEST_F(SeatedClient, LosesNoCommandToASeqThatWasUsedFromAnotherConnection) {
  press("h");
  expect_move(7, "w");
  server.accept_it(R"(,"duplicate":true)");
  expect_move(8, "w");
}

TEST_F(SeatedClient, AGapInRevAsksForAViewAndAppliesNothingUntilItComes) {
  server.say(update(5, tick_event(50)));
  next<View>();
  EXPECT_EQ(client.match().state.tick, 10);
  server.refuse_it("rate_limited");
  next<View>();
  server.say(snapshot(6, 60));
  server.accept_it();
  server.say(update(7, tick_event(70)));
  poll_until([&] { return client.match().state.tick == 70; });
}

TEST_F(SeatedClient, SkipsUnknownMessagesAndEvents) {
  server.say(R"({"type":"weather"})");
  server.say(update(4, R"({"event":"sneezed"},)" + tick_event(40)));
  poll_until([&] { return client.match().state.tick == 40; });
  EXPECT_FALSE(server.has_news());
}

TEST_F(SeatedClient, KeepsItsMatchWhenAnotherJoinIsRefused) {
  server.say(R"({"type":"error","id":2,"code":"not_found","message":"no such match"})");
  EXPECT_THAT([&] { client.join("X"); }, ThrowsMessage<protocol::Error>("no such match"));
  EXPECT_EQ(client.match().code, "M");
  EXPECT_EQ(client.match().seat, 1);
}

TEST_F(SeatedClient, SaysSoWhenTheServerSpeaksAnotherProtocol) {
  server.say("HTTP/1.1 400 Bad Request");
  EXPECT_THAT([&] { client.poll(patience); }, ThrowsMessage<ConnectionError>(HasSubstr("does not speak")));
}

class ReturningClient : public SeatedClient {
 protected:
  ReturningClient() {
    client.send(Hello{.name = "Aki"});
    EXPECT_EQ(next<Hello>().heartbeat, true);
    server.accept_it(R"(,"token":"mine")");
    client.poll(patience);
  }

  void let_back_in(int next_seq) {
    EXPECT_EQ(next<Hello>().token, "mine");
    server.accept_it(R"(,"token":"mine")");
    EXPECT_EQ(next<Join>().match, "M");
    EXPECT_EQ(client.link(), Link::reconnecting);
    server.say(snapshot(9, 90));
    server.accept_it(R"(,"seat":1,"next_seq":)" + std::to_string(next_seq));
    poll_until([&] { return client.link() == Link::connected; });
  }
};

TEST_F(ReturningClient, SendsAnUnansweredCommandAgainWithItsSeqAndTick) {
  press("hj");
  expect_move(7, "w");
  server.hang_up();
  let_back_in(8);
  const Command again = next();
  EXPECT_EQ(std::tuple(again.seq, again.action.dir, again.tick), std::tuple(7, "w", 10));
  server.accept_it(R"(,"duplicate":true)");
  const Command second = next();
  EXPECT_EQ(std::tuple(second.seq, second.action.dir, second.tick), std::tuple(8, "s", std::nullopt));
  EXPECT_THAT(refusals, ElementsAre());
}

TEST_F(ReturningClient, AsksForAFreshTokenAndMayTryForEver) {
  MockServer other;
  Client account(other.address(),
                 {.fresh_token = [] { return "renewed"; }, .reconnect_for = std::chrono::milliseconds::max()});
  other.say(R"({"type":"ok","id":1,"token":"expiring"})");
  account.hello_again("expiring");
  other.hear<Hello>();
  other.hang_up();
  poll_until([&] { return (account.poll(1ms), other.has_news()); });
  EXPECT_EQ(other.hear<Hello>().token, "renewed");
}

TEST_F(ReturningClient, KeepsWhatItIsGivenWhileReconnecting) {
  server.hang_up();
  poll_until([&] { return client.link() == Link::reconnecting; });
  press("h");
  std::string answer;
  client.send(Ping{}, [&](const Answer& given) { answer = given.json; });
  let_back_in(12);
  next<Ping>();
  server.accept_it(R"(,"extra":1)");
  expect_move(12, "w");
  poll_until([&] { return !answer.empty(); });
  EXPECT_THAT(answer, HasSubstr(R"("extra":1)"));
}

TEST_F(ReturningClient, DoesNotCreateAMatchTwice) {
  std::string code;
  client.send(Create{"duel"}, [&](const Answer& given) { code = given.refusal->code(); });
  next<Create>();
  server.hang_up();
  let_back_in(7);
  EXPECT_EQ(code, "unavailable");
  EXPECT_FALSE(server.has_news());
}

TEST_F(ReturningClient, PingsAndLeavesAServerThatHasGoneSilent) {
  client.send(Hello{.token = "mine"});
  next<Hello>();
  server.accept_it(R"(,"token":"mine","heartbeat_ms":20)");
  poll_until([&] { return client.link() == Link::reconnecting; });
  EXPECT_NO_THROW(server.hear<Ping>());
}

TEST_F(ReturningClient, GivesUpWhenItsTokenIsRefused) {
  server.hang_up();
  next<Hello>();
  server.refuse_it("unauthorized");
  EXPECT_THAT([&] { client.poll(patience); }, ThrowsMessage<ConnectionError>(HasSubstr("will not take you back")));
  EXPECT_EQ(client.link(), Link::closed);
}

TEST_F(ReturningClient, StaysAwayAfterAKick) {
  server.say(R"({"type":"bye","reason":"kicked","message":"be nice"})");
  EXPECT_THAT([&] { client.poll(patience); }, ThrowsMessage<ConnectionError>(HasSubstr("be nice")));
  EXPECT_THROW(client.scenarios(), ConnectionError);
}

class SignIn : public testing::Test {
 protected:
  // Returns the first hello that was sent.
  Hello sign_in_as(const std::string& name, const std::string& answers) {
    Client client(server.address());
    server.say(answers);
    EXPECT_TRUE(sign_in(client, name, folder / "tokens"));
    Hello hello = server.hear<Hello>();
    while (server.has_news()) server.hear<Hello>();
    server.hang_up();
    return hello;
  }

  const std::string welcome = R"({"type":"ok","id":1,"token":"first"})";
  MockServer server;
  kit::TempFolder folder;
};

TEST_F(SignIn, TheSameNameIsTheSamePlayerAndAnotherNameIsNot) {
  EXPECT_EQ(sign_in_as("../Aki", welcome).name, "../Aki");
  EXPECT_EQ(sign_in_as("../Aki", welcome).token, "first");
  EXPECT_EQ(sign_in_as("Bo", welcome).token, std::nullopt);
}

TEST_F(SignIn, ATokenIsNeverShownToAnotherServer) {
  sign_in_as("Aki", welcome);
  MockServer other;
  Client client(other.address());
  other.say(welcome);
  sign_in(client, "Aki", folder / "tokens");
  EXPECT_EQ(other.hear<Hello>().token, std::nullopt);
}

TEST_F(SignIn, OnlyItsOwnerMayReadAToken) {
  using std::filesystem::perms;
  sign_in_as("Aki", welcome);
  const std::filesystem::directory_iterator files(folder / "tokens");
  ASSERT_NE(files, std::filesystem::directory_iterator());
  EXPECT_EQ(files->status().permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(SignIn, ARefusedTokenIsReplacedByAFreshOne) {
  sign_in_as("Aki", welcome);
  sign_in_as("Aki", R"({"type":"error","id":1,"code":"unauthorized"})"
                    "\n"
                    R"({"type":"ok","id":2,"token":"second"})");
  EXPECT_EQ(sign_in_as("Aki", welcome).token, "second");
}

TEST_F(SignIn, GoesOnWhenTheTokenCannotBeKept) {
  Client client(server.address());
  server.say(welcome);
  EXPECT_FALSE(sign_in(client, "Aki", folder.write("a file", "")));
}

}  // namespace
}  // namespace fray::client
