// Hooks that several views share.

import { useEffect, useLayoutEffect, useRef, useState } from "./html.js";

/**
 * The answer to a request that is made again whenever `about` changes. The last answer stays until the next
 * has come. With `pause`, it waits for the typing to stop; without, one request follows the other at once.
 * @param {(() => Promise<any>) | null} request
 * @param {any} about
 * @returns {{ answer: any, refusal: any, isLoading: boolean }}
 */
export function useAnswer(request, about, pause = 0) {
  const wanted = request && JSON.stringify(about);
  const [state, setState] = useState({ of: /** @type {string | null} */ (null), answer: null, refusal: null });
  const work = useRef({ wanted, request, isBusy: false, turn: 0 }).current;
  Object.assign(work, { wanted, request });

  async function run() {
    if ((work.isBusy && !pause) || !work.request) return;
    const [of, turn] = [work.wanted, ++work.turn];
    work.isBusy = true;
    const outcome = await work.request().then(
      (answer) => ({ answer, refusal: null }),
      (refusal) => ({ answer: null, refusal }),
    );
    if (turn !== work.turn) return;
    work.isBusy = false;
    const isSuperseded = outcome.answer?.superseded;
    if (work.wanted && !isSuperseded) setState({ of, ...outcome });
    if ((!pause && of !== work.wanted) || (isSuperseded && of === work.wanted)) run();
  }

  useLayoutEffect(() => {
    if (!wanted) return setState({ of: null, answer: null, refusal: null });
    if (!pause || !work.turn) return void run();
    const timer = setTimeout(run, pause);
    return () => clearTimeout(timer);
  }, [wanted]);
  useEffect(() => () => void Object.assign(work, { wanted: null, request: null }), []);
  return { answer: state.answer, refusal: state.refusal, isLoading: state.of !== wanted };
}

/** The size of an element, and how far it is scrolled. */
export function useViewport() {
  const ref = useRef(/** @type {any} */ (null));
  const [port, setPort] = useState({ width: 0, height: 0, top: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    const measure = () => setPort({ width: element.clientWidth, height: element.clientHeight, top: element.scrollTop });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    measure();
    return () => observer.disconnect();
  }, []);
  return { ref, ...port };
}

/** A choice that this browser remembers. */
export function useRemembered(name, initial) {
  const [value, setValue] = useState(() => {
    try {
      return JSON.parse(localStorage.getItem(`printkit ${name}`) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  });
  const set = (next) => {
    setValue(next);
    try {
      localStorage.setItem(`printkit ${name}`, JSON.stringify(next));
    } catch {}
  };
  return [value, set];
}

/**
 * Follows a pointer from the moment it is pressed. `end` is told whether it moved at all.
 * @param {PointerEvent} press
 * @param {(across: number, down: number) => void} move
 * @param {(hasMoved: boolean) => void} end
 */
export function drag(press, move, end) {
  const following = new AbortController();
  let hasMoved = false;
  const onMove = ({ clientX, clientY }) => {
    const [across, down] = [clientX - press.clientX, clientY - press.clientY];
    hasMoved ||= Math.hypot(across, down) > 3;
    if (hasMoved) move(across, down);
  };
  const onEnd = () => {
    following.abort();
    end(hasMoved);
  };
  addEventListener("pointermove", onMove, following);
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, onEnd, following);
}
