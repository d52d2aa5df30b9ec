#pragma once

#include <set>

#include "fray/client/ui/detail/chat.hpp"
#include "fray/client/ui/detail/clocks.hpp"
#include "fray/client/ui/detail/feed.hpp"
#include "fray/client/ui/detail/own_matches.hpp"
#include "fray/client/ui/detail/pacing.hpp"
#include "fray/client/ui/detail/previews.hpp"
#include "fray/client/ui/detail/replay_server.hpp"
#include "fray/client/ui/detail/threats.hpp"
#include "fray/client/ui/settings.hpp"

namespace fray::client::ui::detail {

// Step 0 of a recording is before the start, where there is nothing to see.
inline constexpr std::int64_t first_step_shown = 1;

// The app's side of a Client. Answers come back from `poll`, where they may ask again, and refusals become the notice.
// Like a Client, it throws ConnectionError once the link is lost for good.
class Session {
 public:
  using Done = std::function<void(const protocol::message::Ok&)>;

  explicit Session(Settings given) : settings(std::move(given)) {}

  // These two wait, and throw what goes wrong.
  void connect();
  void enter_as_set();
  void disconnect();

  void ask(protocol::Request request, Done done = {}, std::function<void()> instead_of_notice = {});
  // For a request that makes the client follow a match.
  void enter(protocol::Request request);
  void watch(const std::string& code);
  // To the lobby or, from a fork of a file, to its recording.
  void leave();
  // Queues it, unless it can run now. In rounds nothing is queued, since the next turn will look quite different.
  void command(protocol::Action action);
  // Tells the player if it is down.
  bool check_link();
  bool poll(std::chrono::milliseconds timeout);

  // Starts the feed and the chat afresh, if this is another match than the last.
  void follow(const std::string& code);
  void copy(std::string text);
  void refuse(std::string_view why) { notice = {as_sentence(why), Tone::bad}; }
  Client* client() const { return client_.get(); }
  // As far as it has been shown.
  const Match& match() const { return pacing.behind() != nullptr ? *pacing.behind() : client_->match(); }
  bool is_following() const { return client_ && client_->match().following; }
  bool is_linked() const { return client_ && client_->link() == Link::connected; }
  // The code of the match on the screen. Empty in the lobby.
  std::string_view followed() const { return is_following() ? match().code : std::string_view(); }
  bool awaits_answer() const;
  bool awaits_own_matches() const { return is_linked() && !replay_server_ && own_matches.is_busy(); }
  // Whether a restart would be the same player.
  bool can_return() const { return can_return_; }
  // Null if the server lists no such scenario.
  const protocol::ScenarioInfo* scenario(std::string_view name) const;

  Settings settings;
  std::vector<protocol::ScenarioInfo> scenarios;
  // The class last asked for, which a waiting match does not tell if fog hides it from rivals.
  std::string hero;
  Feed feed;
  Pacing pacing{feed, settings.beat};
  Chat chat;
  OwnMatches own_matches;
  Countdowns countdowns;
  Previews previews;
  Threats threats;
  // Until the next key.
  Sentence notice;
  // For the front end to put on the clipboard.
  std::optional<std::string> copied;
  bool has_quit = false;

 private:
  Listener listener();
  void hear(const Match& match, const protocol::Notice& news);
  void hear_snapshot(const Match& match);
  void hear_presence(const Match& match);
  void hear_refusal(const protocol::Error& error, const protocol::Action& action);
  void send_leave();

  std::optional<ReplayServer> replay_server_;
  std::unique_ptr<Client> client_;
  std::vector<std::function<void()>> answered_;
  int unanswered_ = 0;
  std::string followed_;
  // The seats whose players the log has said to be away.
  std::set<int> away_;
  // Until the server has heard it, the player still holds a seat.
  bool is_leaving_ = false;
  std::optional<Clock::time_point> leave_again_at_;
  bool can_return_ = false;
};

}  // namespace fray::client::ui::detail
