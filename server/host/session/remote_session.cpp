#include "fray/host/session/remote_session.hpp"

namespace fray::host {

void RemoteSession::run(cluster::Sender sender, PortableRequest request) {
  open_request();
  sign_in(std::move(sender.player), sender.wants_presence, /*heartbeats=*/false);
  omit(sender.omissions);
  perform(std::move(request));
}

void RemoteSession::answer(const Answer& answer) {
  // Without its lines, which go back inside the answer's frame.
  conclude({.then = answer.then, .following = answer.following});
  cluster::FieldWriter out;
  cluster::write(out, answer);
  channel_.send(cluster::Signal::answer, out.body());
}

void RemoteSession::match_moved(const std::string& match) {
  if (follows(match)) channel_.send(cluster::Signal::match_moved);
}

void RemoteSession::send(std::string_view lines) {
  if (!lines.empty()) channel_.send(cluster::Signal::lines, lines);
}

}  // namespace fray::host
