#include "fray/client/ui/app.hpp"

#include <utility>

#include "fray/client/connection.hpp"
#include "fray/client/ui/detail/caller.hpp"
#include "fray/client/ui/detail/lobby.hpp"
#include "fray/client/ui/detail/views.hpp"

namespace fray::client::ui {
namespace {

using detail::Clock;

constexpr std::size_t most_typed_ahead = 64;
// After this long without an answer, keys are heeded all the same, so that the player can always leave.
constexpr std::chrono::seconds patience{5};

}  // namespace

struct App::Parts {
  enum class Stage : std::uint8_t { none, connect, lobby, waiting_room, match, recording };

  explicit Parts(Settings settings) : session(std::move(settings)) {}

  // Every change goes through here. A link that is lost for good leads back to the connect screen.
  void run(const std::function<void()>& handler) {
    try {
      handler();
      settle();
    } catch (const ConnectionError& error) {
      session.disconnect();
      session.refuse(error.what());
      settle();
    }
  }

  // What a key means depends on the answers to those before it: a skill's key casts or cancels. So keys wait for them.
  void input(std::function<void()> handler) {
    caller.note_input(Clock::now());
    if (typed_ahead.empty()) typed_at = Clock::now();
    if (typed_ahead.size() < most_typed_ahead) typed_ahead.push_back(std::move(handler));
    heed_input();
  }

  bool awaits_answer() const { return session.awaits_answer() || (play && play->awaits_consent()); }

  bool heed_input() {
    bool heeded = false;
    for (; !typed_ahead.empty() && (!awaits_answer() || Clock::now() > typed_at + patience); heeded = true) {
      const std::function<void()> handler = std::move(typed_ahead.front());
      typed_ahead.pop_front();
      typed_at = Clock::now();
      session.notice = {};
      run(handler);
    }
    return heeded;
  }

  // Returns whether skipping what is being shown is all that the input does.
  bool skips(Key key) {
    if (!play) return false;
    const bool was_behind = session.pacing.behind() != nullptr;
    const bool is_spent = play->skips(key);
    const bool has_caught_up = was_behind && session.pacing.behind() == nullptr;
    return (has_caught_up && play->settle()) || is_spent;
  }

  // For a click on the match, which skips as Enter does.
  void click(std::function<void()> handler) {
    input([this, handler = std::move(handler)] {
      if (!skips(key::enter)) handler();
    });
  }

  void press(Key key) {
    if (skips(key)) return;
    if (pages.empty()) return play->press(key);
    if (pages.press(key)) return;
    if (key == key::own_matches && session.client() != nullptr && session.settings.replay.empty())
      return pages.open(detail::own_matches_page(session, pages));
    if (key != key::quit) return;
    play ? play->press(key) : void(session.has_quit = true);
  }

  // For the pointer, which reaches the match only while no page covers it.
  template <class... Arguments>
  auto on_match(void (detail::Play::*handler)(Arguments...), Arguments... arguments) {
    return [=, this] {
      if (play && pages.empty()) ((*play).*handler)(arguments...);
    };
  }

  Stage due_stage() const {
    if (session.client() == nullptr) return Stage::connect;
    if (!session.is_following()) return Stage::lobby;
    if (session.match().playback) return Stage::recording;
    return session.match().state.status == "waiting" ? Stage::waiting_room : Stage::match;
  }

  void settle() {
    const Stage due = due_stage();
    const std::string code = session.is_following() ? session.match().code : "";
    if (due != stage || code != match_code) {
      stage = due;
      match_code = code;
      enter_stage();
    }
    if (session.pacing.behind() == nullptr && caller.calls(session, Clock::now()))
      session.feed.show({.kind = Cue::Kind::call});
    if (!play) return;
    if (play->settle()) typed_ahead.clear();
    pages.close_outdated();
    // Keys that wait would make any preview out of date before it was seen.
    play->ask_for_previews(/*only_needed=*/!typed_ahead.empty());
    const Match& match = session.match();
    const double pace = match.playback ? play->replay_controls.pace() : 1;
    const bool runs = match.state.status == "running" && !match.paused && session.is_linked();
    tick.follow(match.state.tick, runs ? match.state.tick_rate * pace : 0, Clock::now());
  }

  void enter_stage() {
    pages.close_all();
    play.reset();
    tick = {};
    // A refusal may explain the new screen, but good news was about the last.
    if (session.notice.tone == Tone::good) session.notice = {};
    session.follow(match_code);
    session.own_matches.refresh();
    if (stage == Stage::connect) pages.open(detail::connect_page(session));
    if (stage == Stage::lobby) pages.open(detail::lobby_page(session, pages));
    if (stage == Stage::waiting_room) pages.open(detail::waiting_room_page(session, pages));
    if (stage == Stage::recording) session.feed.restart();
    if (stage == Stage::match && !session.match().state.description.empty()) {
      session.feed.say({session.match().state.description, Tone::notice});
    }
    if (stage == Stage::match || stage == Stage::recording) play.emplace(session, pages);
  }

  // All that changes with time alone, to tell when the screen is out of date.
  std::string timed_text() const {
    const Clock::time_point now = Clock::now();
    return joined({session.countdowns.text(session.match(), now), std::to_string(session.chat.fresh_lines(now).size()),
                   std::to_string(session.chat.pings(now).size())});
  }

  detail::Session session;
  detail::Pages pages;
  std::optional<detail::Play> play;
  Stage stage = Stage::none;
  std::string match_code;
  std::deque<std::function<void()>> typed_ahead;
  Clock::time_point typed_at;
  detail::SmoothTick tick;
  detail::Caller caller;
  std::string last_timed_text;
};

App::App(Settings settings) : parts_(std::make_unique<Parts>(std::move(settings))) {
  detail::Session& session = parts_->session;
  const Settings& set = session.settings;
  try {
    if (!set.class_name.empty() && set.create.empty() && set.join.empty()) {
      throw std::invalid_argument("--class needs --create or --join");
    }
    const bool enters = !set.create.empty() || !set.join.empty() || !set.spectate.empty() || !set.seat_code.empty();
    if (enters || !set.name.empty() || !set.replay.empty()) {
      session.connect();
      session.enter_as_set();
    }
  } catch (const std::exception& error) {
    throw std::runtime_error(as_sentence(error.what()));
  }
  parts_->settle();
}

App::~App() = default;

void App::press(Key key) {
  if (key != 0) parts_->input([this, key] { parts_->press(key); });
}

void App::hold(Key key, bool down) {
  if (parts_->play) parts_->run([&] { parts_->play->hold(key, down); });
}

void App::release_keys() {
  if (parts_->play) parts_->run([&] { parts_->play->held_keys.release_all(); });
}

bool App::wants_text() const {
  return parts_->pages.empty() ? parts_->play->entry.has_value() : parts_->pages.wants_text();
}

void App::select(int row) {
  if (!parts_->pages.empty()) parts_->pages.select(row);
}

// Not kept for later as keys are, since the row might be another by then.
void App::choose(int row) {
  if (parts_->session.awaits_answer() || parts_->pages.empty()) return;
  parts_->caller.note_input(Clock::now());
  parts_->session.notice = {};
  parts_->run([&] { parts_->pages.choose(row); });
}

void App::hover(std::optional<protocol::Cell> cell) { parts_->run(parts_->on_match(&detail::Play::hover, cell)); }
void App::click(protocol::Cell cell) { parts_->click(parts_->on_match(&detail::Play::click, cell)); }
void App::ping(protocol::Cell cell) { parts_->input(parts_->on_match(&detail::Play::ping, cell)); }
void App::hover_entity(int id) { parts_->run(parts_->on_match(&detail::Play::hover_entity, id)); }
void App::click_entity(int id) { parts_->click(parts_->on_match(&detail::Play::click_entity, id)); }
void App::hover_slot(int actor, int place) { parts_->run(parts_->on_match(&detail::Play::hover_slot, actor, place)); }
void App::use_slot(int actor, int place) { parts_->click(parts_->on_match(&detail::Play::click_slot, actor, place)); }
void App::open_zone(int actor, int place) { parts_->input(parts_->on_match(&detail::Play::open_zone, actor, place)); }
void App::cancel(int actor, int slot) { parts_->click(parts_->on_match(&detail::Play::cancel, actor, slot)); }
void App::scrub(double fraction) {
  if (parts_->stage == Parts::Stage::recording) parts_->play->replay_controls.scrub(fraction);
}

bool App::poll(std::chrono::milliseconds timeout) {
  Parts& parts = *parts_;
  bool changed = true;
  parts.run([&] { changed = parts.session.poll(timeout); });
  changed |= parts.heed_input();
  // After the keys, which would otherwise never find a moment without a request under way.
  if (parts.stage == Parts::Stage::recording)
    parts.run([&] { changed |= parts.play->replay_controls.advance(Clock::now()); });
  if (!parts.play) return changed;
  const std::string timed_text = parts.timed_text();
  return std::exchange(parts.last_timed_text, timed_text) != timed_text || changed;
}

bool App::has_quit() const { return parts_->session.has_quit; }
bool App::awaits_answer() const { return parts_->awaits_answer(); }
bool App::awaits_preview() const {
  const detail::Session& session = parts_->session;
  return session.previews.is_busy() || session.threats.is_busy() || session.awaits_own_matches();
}
bool App::shows_match() const { return parts_->play.has_value(); }
bool App::is_aiming() const { return parts_->play && parts_->play->aim; }
bool App::has_cursor() const { return parts_->play && parts_->play->has_cursor(); }

std::optional<Menu> App::menu() const {
  if (parts_->pages.empty()) return {};
  Menu menu = parts_->pages.menu();
  const detail::Session& session = parts_->session;
  menu.notice = session.notice;
  if (menu.notice.text.empty() && !parts_->pages.wants_text())
    menu.notice = session.own_matches.news(session.followed());
  return menu;
}

std::string App::banner() const {
  if (parts_->session.client() != nullptr && !parts_->session.is_linked()) return "Reconnecting…";
  return parts_->play ? detail::banner_of(*parts_->play) : "";
}

std::optional<std::string> App::take_copied() { return std::exchange(parts_->session.copied, {}); }

const Match& App::match() const { return parts_->session.match(); }

std::optional<Board> App::board() const {
  if (!match().has_map()) return {};
  return detail::board_of(*parts_->play);
}

Hud App::hud() const { return detail::hud_of(*parts_->play); }
const std::deque<Sentence>& App::log() const { return parts_->session.feed.log(); }
std::vector<Cue> App::take_cues() { return parts_->session.feed.take_cues(); }
double App::tick() const { return parts_->tick.at(Clock::now()); }
bool App::is_moving() const { return parts_->tick.is_moving(); }
Client* App::client() { return parts_->session.client(); }

}  // namespace fray::client::ui
