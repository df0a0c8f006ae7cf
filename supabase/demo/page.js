// Added to the page by the demo server only: a label, a simulated sensor, and the hand-over of invitations.
(() => {
  const REAL_SENSOR_KEY = 'samen-demo.real-sensor';
  const HAND_OVER_DELAY_MS = 4000;
  const usesRealSensor = sessionStorage.getItem(REAL_SENSOR_KEY) === 'yes';

  function simulatedFix() {
    const sway = Math.sin(Date.now() / 30_000) / 5000;
    return { coords: { latitude: 52.0907, longitude: 5.1214 + sway, accuracy: 8 }, timestamp: Date.now() };
  }

  function simulateSensor() {
    const geolocation = {
      getCurrentPosition: (onFix) => void setTimeout(() => onFix(simulatedFix())),
      watchPosition: (onFix) => setInterval(() => onFix(simulatedFix()), 1000),
      clearWatch: (id) => clearInterval(id),
    };
    Object.defineProperty(navigator, 'geolocation', { value: geolocation });
  }

  /** Stands in for sending the link to a friend. */
  function handInvitationsToRobin() {
    const realFetch = window.fetch.bind(window);
    window.fetch = async (...request) => {
      const response = await realFetch(...request);
      if (response.ok && response.url.endsWith('/rpc/create_invitation')) {
        const body = await response.clone().text();
        setTimeout(() => void realFetch('/demo/invitation', { method: 'POST', body }), HAND_OVER_DELAY_MS);
      }
      return response;
    };
  }

  function element(tag, properties) {
    return Object.assign(document.createElement(tag), properties);
  }

  function showLabel() {
    const label = element('aside', { className: 'demo-label', ariaLabel: 'Demo', lang: 'en' });
    label.append(
      element('strong', {
        textContent: usesRealSensor ? 'Demo: Robin is simulated.' : 'Demo: Robin and your position are simulated.',
      }),
      element('a', { href: '/demo/invitation', textContent: 'Let Robin invite you' }),
      element('button', {
        textContent: usesRealSensor ? 'Simulate my position' : 'Use my real position',
        onclick() {
          sessionStorage.setItem(REAL_SENSOR_KEY, usesRealSensor ? 'no' : 'yes');
          location.reload();
        },
      }),
    );
    document.body.prepend(label);
  }

  // A service worker would keep the demo's page for whatever is served on this port later.
  delete Navigator.prototype.serviceWorker;
  if (!usesRealSensor) simulateSensor();
  handInvitationsToRobin();
  document.addEventListener('DOMContentLoaded', showLabel);
})();
