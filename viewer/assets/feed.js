// Server-sent events that miss nothing, however often the connection breaks.

const RETRY_AFTER_MS = 1500;

/**
 * Calls `receive` with each event, until it returns false. A hidden tab gives up its connection,
 * of which a browser has only six for a site, and catches up when it is shown.
 * @param {string} address with the place to start from as `?after=`
 * @param {(data: any) => boolean} receive
 */
export function follow(address, receive) {
  const url = new URL(address, location.href);
  /** @type {EventSource | undefined} */
  let source;
  let isWanted = true;

  function connect() {
    source?.close();
    if (document.hidden || !isWanted) return;
    source = new EventSource(url);
    source.onmessage = (event) => {
      url.searchParams.set("after", event.lastEventId);
      isWanted = receive(JSON.parse(event.data));
      if (!isWanted) source?.close();
    };
    // A browser would give up for good on an error status, such as a proxy's during a restart.
    source.onerror = () => {
      source?.close();
      setTimeout(connect, RETRY_AFTER_MS);
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
