#include <fmt/format.h>

#include "fray/client/recordings.hpp"
#include "fray/client/ui/detail/dialogs.hpp"

// What a player does about a match that went wrong: marks the place, and keeps the recording.
namespace fray::client::ui::detail {
namespace {

using protocol::message::Ok;

void download(Session& session, const std::shared_ptr<RecordingDownload>& recording, const std::string& name) {
  session.notice = {"Fetching the recording…", Tone::notice};
  session.ask(recording->next().value(), [&session, recording, name](const Ok& part) {
    try {
      recording->take(part);
      if (recording->next()) return download(session, recording, name);
      const std::filesystem::path file = client::save_recording(session.settings.recordings, name, recording->text());
      session.notice = {"Saved as " + file.string(), Tone::good};
    } catch (const ConnectionError&) {
      throw;
    } catch (const std::runtime_error& error) {
      session.refuse(fmt::format("not saved: {}; --recordings chooses another folder", error.what()));
    }
  });
}

}  // namespace

// The private server of a file has no operator.
bool can_mark(const Play& play) {
  return play.session.settings.replay.empty() && (play.match().seat || play.match().playback);
}

void open_mark(Play& play) {
  if (!can_mark(play)) return play.session.refuse("only the players of a match on a server can mark it");
  play.replay_controls.pause();
  const auto is_open = std::make_shared<bool>(true);
  const auto page = [&play, is_open, note = std::string()](Form& form) mutable {
    Session& session = play.session;
    const Handler send = [&session, &note, is_open] {
      session.ask(session.match().mark_here(note), [&session, is_open](const Ok& /*ok*/) {
        *is_open = false;
        session.notice = {"Marked. The server's operator can find this place.", Tone::good};
      });
    };
    const auto& place = play.match().playback;
    form.menu.title = {"Something went wrong here"};
    form.say(fmt::format("This marks {} for the server's operator. Other players are not told.",
                         place ? fmt::format("step {}", place->step) : "the match's latest step"));
    form.field("Note", note, send).description = "What happened, and what did you expect? It may stay empty.";
    form.on(key::enter, "mark", send);
  };
  play.pages.open(page, [is_open] { return *is_open; });
}

void add_report_rows(Form& form, Play& play) {
  const Match& match = play.match();
  if (match.playback ? play.session.settings.replay.empty() : match.seat && match.state.status == "finished") {
    const Handler save = [&session = play.session, &match] {
      download(session, std::make_shared<RecordingDownload>(match.code), match.state.scenario + '-' + match.code);
    };
    form.button("Save the recording", save, U'S');
  }
  if (can_mark(play)) form.button("Something went wrong here", [&play] { open_mark(play); }, key::mark);
}

}  // namespace fray::client::ui::detail
