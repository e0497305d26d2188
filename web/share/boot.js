/* global document, window */
// Starts the app. It is in old JavaScript, so that an old browser can at least say that it is too old.
(function () {
  var word = document.getElementById("word");
  function say(text) {
    word.textContent = text;
  }
  function tooOld() {
    say(
      "This browser is too old to run the game. Open this file in a recent Chrome, Edge, Firefox or Safari. Nothing is lost.",
    );
  }

  var able = window.WebAssembly && WebAssembly.Tag && window.Worker && window.DecompressionStream && window.CSS;
  if (!able || !window.CSS.supports("color", "light-dark(red, red)")) return tooOld();
  say("Opening…");

  /** Each part is gzipped, in base64. */
  window.sharedPart = function (name) {
    return new Promise(function (resolve) {
      var text = atob(document.getElementById("part-" + name).textContent);
      var bytes = new Uint8Array(text.length);
      for (var at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
      resolve(new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
    });
  };

  Promise.all(["app", "styles", "about", "files"].map(window.sharedPart)).then(
    function (parts) {
      document.head.appendChild(document.createElement("style")).textContent = new TextDecoder().decode(parts[1]);
      window.sharedFirst = { about: parts[2], files: parts[3] };
      window.addEventListener("error", tooOld);
      var script = document.createElement("script");
      script.src = URL.createObjectURL(new Blob([parts[0]], { type: "text/javascript;charset=utf-8" }));
      document.head.appendChild(script);
    },
    function () {
      say("This file is damaged. Ask for it to be sent again.");
    },
  );
})();
