#!/bin/bash
# The life of the fray-server package, on the machine that check_deb.py boots.
set -Eeuo pipefail
trap 'journalctl --unit fray --no-pager; echo "failed: $BASH_COMMAND"' ERR
cd /tmp

await() {
  for _ in {1..120}; do
    if "$@" 2>/dev/null; then return 0; fi
    sleep 1
  done
  return 1
}
listens_on() { : <"/dev/tcp/127.0.0.1/$1"; }
logged() { [[ $(journalctl --unit fray) == *"$1"* ]]; }
property() { systemctl show --value --property "$1" fray; }
has_restarted() { [[ $(property NRestarts) == 1 ]]; }
is_kept() { fray export "$1" --store /var/lib/fray/fray.db && fray replay verify "$1.fray"; }

echo "installing starts it, and not as root"
dpkg --install /packages/fray-server_*.deb
systemctl is-enabled fray
await listens_on 7777
[[ $(stat -c %u "/proc/$(property MainPID)") != 0 ]]

echo "it hosts a match"
python3 /bot.py 127.0.0.1:7777 cellar &
python3 /bot.py 127.0.0.1:7777 cellar >said
wait $!
read -r _ match <said
is_kept "$match"

echo "it reloads"
systemctl reload fray
await logged reloaded

echo "it comes back from a crash"
systemctl kill --signal KILL fray
await has_restarted
await listens_on 7777

echo "an upgrade restarts it, with the operator's settings"
echo FRAY_LISTEN=127.0.0.1:7000 >/etc/default/fray
dpkg --install /packages/fray-server_*.deb
await listens_on 7000
is_kept "$match"

echo "it can be given a private key, as docs/install.md says"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=game \
  -out /etc/ssl/certs/game.pem -keyout /etc/ssl/private/game.key
mkdir /run/systemd/system/fray.service.d
sed -n '/^\[Service\]/,/^Environment/p' /install.md >/run/systemd/system/fray.service.d/override.conf
systemctl daemon-reload
systemctl restart fray
await listens_on 7000
openssl s_client -brief -verify_return_error -CAfile /etc/ssl/certs/game.pem -connect 127.0.0.1:7000 </dev/null

echo "it stops cleanly"
systemctl stop fray
[[ $(property Result) == success && $(property ExecMainStatus) == 0 ]]

echo "an upgrade leaves it off if the operator turned it off"
systemctl disable fray
dpkg --install /packages/fray-server_*.deb
[[ $(property UnitFileState) == disabled && $(property ActiveState) == inactive ]]

echo "a purge stops it, and keeps the matches"
systemctl enable --now fray
await listens_on 7000
dpkg --purge fray-server
[[ $(property ActiveState) == inactive && -z $(find /etc/systemd /usr -name 'fray*') && -s /var/lib/fray/fray.db ]]

echo "every step passed"
