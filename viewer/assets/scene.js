// Draws a reel at one moment.

import * as THREE from "./vendor/three.js";

/** @import { Look, Reel, Track } from "./reel.js" */

const SKY = 0xcfe8f5;
/** For a body that its world gave no colour. */
const BODY = 0xf0563a;
const PLAIN_GREY = 0.6;
const SUNWARD = new THREE.Vector3(0.55, 0.75, 0.42).normalize();
const OVERLOOK = new THREE.Vector3(-0.3, 0.52, 0.8).normalize();
const FOLLOW_FROM = 34;
/** Smaller blocks are outlined, or a stack of them would look like one. */
const OUTLINED_UP_TO = 2;

/** @param {Look} look */
function geometry({ shape, size: [x, y, z], body }) {
  const radius = Math.min(x, z) / 2;
  if (body) return new THREE.CapsuleGeometry(radius, Math.max(y - 2 * radius, 0), 8, 24);
  if (shape === "Ball") return new THREE.SphereGeometry(Math.min(radius, y / 2), 24, 16);
  if (shape === "Cylinder") return new THREE.CylinderGeometry(radius, radius, y, 32);
  if (shape !== "Ring") return new THREE.BoxGeometry(x, y, z);
  const hole = radius - Math.min(y, radius / 2);
  const heights = [-y, -y, y, y, -y];
  const outline = [hole, radius, radius, hole, hole].map((out, at) => {
    return new THREE.Vector2(out, heights[at] / 2);
  });
  return new THREE.LatheGeometry(outline, 40);
}

/** @param {Look} look */
function material({ color, transparency, glossy, body }) {
  const isPlainBody = body && color.every((share) => share === PLAIN_GREY);
  return new THREE.MeshStandardMaterial({
    color: isPlainBody ? BODY : new THREE.Color().setRGB(...color, THREE.SRGBColorSpace),
    roughness: glossy ? 0.35 : 0.9,
    transparent: transparency > 0,
    opacity: 1 - transparency,
  });
}

/** @param {Look} look */
function modelOf(look) {
  const mesh = new THREE.Mesh(geometry(look), material(look));
  if (look.shape !== "Block") return mesh;
  if (Math.max(...look.size) > OUTLINED_UP_TO) {
    // Where level slabs overlap, the upper edge of a buried side would show through as a seam.
    const [top, side] = [mesh.material, mesh.material.clone()];
    Object.assign(side, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 4 });
    return new THREE.Mesh(mesh.geometry, [side, side, top, side, side, side]);
  }
  const ink = new THREE.LineBasicMaterial({ color: 0, transparent: true, opacity: 0.3 });
  return mesh.add(new THREE.LineSegments(new THREE.EdgesGeometry(mesh.geometry), ink));
}

export class View {
  #renderer = new THREE.WebGLRenderer({ antialias: true });
  #scene = new THREE.Scene();
  #camera = new THREE.PerspectiveCamera(40, 1, 0.5, 5000);
  #sun = new THREE.DirectionalLight(0xfff3df, 2.1);
  #controls = new THREE.OrbitControls(this.#camera, this.#renderer.domElement);
  #turn = new THREE.Quaternion();
  #place = new THREE.Vector3();
  /** @type {Map<Track, {look: Look, mesh: THREE.Mesh}>} */
  #shown = new Map();
  /** Parts that look alike share their buffers. @type {Map<string, THREE.Mesh>} */
  #models = new Map();
  #middle = new THREE.Vector3();
  #reach = 10;
  #follows = false;
  #reel;

  /**
   * @param {HTMLElement} stage
   * @param {Reel} reel
   * @param {() => void} onChange called when the picture is out of date
   */
  constructor(stage, reel, onChange) {
    this.#reel = reel;
    this.#measure();
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.toneMapping = THREE.NeutralToneMapping;
    this.#scene.background = new THREE.Color(SKY);
    this.#scene.fog = new THREE.Fog(SKY, this.#reach * 2.6, this.#reach * 5.2);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(2048, 2048);
    this.#sun.shadow.normalBias = 0.06;
    this.#scene.add(
      this.#sun,
      this.#sun.target,
      new THREE.HemisphereLight(0xe8f4ff, 0xb0a488, 1.5),
    );

    const canvas = this.#renderer.domElement;
    canvas.tabIndex = 0;
    canvas.role = "img";
    canvas.ariaLabel = "The world in 3D. Drag, or press Shift and an arrow key, to look around.";
    stage.replaceChildren(canvas);
    this.#controls.maxPolarAngle = Math.PI * 0.49;
    this.#controls.minDistance = 3;
    this.#controls.maxDistance = this.#reach * 3.5;
    this.#controls.listenToKeyEvents(canvas);
    this.#controls.addEventListener("change", onChange);
    this.follow(false);
    new ResizeObserver(() => {
      this.#renderer.setSize(stage.clientWidth, stage.clientHeight, false);
      this.#camera.aspect = stage.clientWidth / stage.clientHeight;
      this.#camera.updateProjectionMatrix();
      onChange();
    }).observe(stage);
  }

  /** @param {boolean} follows whether the camera goes with the first player */
  follow(follows) {
    this.#follows = follows;
    const distance = follows ? FOLLOW_FROM : this.#reach * 2.5;
    this.#controls.target.copy(this.#middle);
    this.#camera.position.copy(this.#middle).addScaledVector(OVERLOOK, distance);
    this.#controls.update();
  }

  /** @param {number} tick */
  draw(tick) {
    /** @type {THREE.Mesh | undefined} */
    let body;
    for (const track of this.#reel.tracks.values()) {
      const look = track.lookAt(tick);
      const mesh = this.#dress(track, look && look.transparency < 1 ? look : null);
      if (!mesh) continue;
      const { from, to, share } = track.around(tick);
      mesh.position
        .fromArray(track.poses, from)
        .lerp(this.#place.fromArray(track.poses, to), share);
      mesh.quaternion.fromArray(track.poses, from + 3).normalize();
      mesh.quaternion.slerp(this.#turn.fromArray(track.poses, to + 3).normalize(), share);
      if (look?.body) body ??= mesh;
    }
    if (this.#follows && body) {
      this.#camera.position.sub(this.#controls.target).add(body.position);
      this.#controls.target.copy(body.position);
    }
    this.#aimSun();
    this.#renderer.render(this.#scene, this.#camera);
  }

  /**
   * @param {Track} track
   * @param {Look | null} look
   */
  #dress(track, look) {
    const shown = this.#shown.get(track);
    if (shown?.look === look) return shown.mesh;
    shown?.mesh.removeFromParent();
    this.#shown.delete(track);
    if (!look) return undefined;
    const key = JSON.stringify(look);
    const model = this.#models.get(key) ?? modelOf(look);
    this.#models.set(key, model);
    const mesh = model.clone();
    [mesh.castShadow, mesh.receiveShadow] = [look.transparency === 0, true];
    this.#scene.add(mesh);
    this.#shown.set(track, { look, mesh });
    return mesh;
  }

  /** Shadows are cast only as far as the camera looks, so they sharpen as it nears. */
  #aimSun() {
    const { target } = this.#controls;
    const half = Math.min(this.#camera.position.distanceTo(target) * 2.5, this.#reach * 1.5);
    const [near, far] = [0, this.#reach * 4];
    const box = { left: -half, right: half, top: half, bottom: -half, near, far };
    Object.assign(this.#sun.shadow.camera, box).updateProjectionMatrix();
    this.#sun.target.position.copy(target);
    this.#sun.position.copy(target).addScaledVector(SUNWARD, far / 2);
  }

  /** Finds the land: what can be seen and stood on at the start. */
  #measure() {
    const low = new THREE.Vector3(Infinity, Infinity, Infinity);
    const high = low.clone().negate();
    for (const track of this.#reel.tracks.values()) {
      const look = track.lookAt(0);
      if (!look?.solid || look.transparency >= 1) continue;
      const half = new THREE.Vector3(...look.size).multiplyScalar(0.5);
      low.min(this.#place.fromArray(track.poses).sub(half));
      high.max(this.#place.fromArray(track.poses).add(half));
    }
    if (low.x > high.x) return;
    this.#middle.lerpVectors(low, high, 0.5).setY(Math.min(Math.max(0, low.y), high.y));
    this.#reach = Math.max((high.x - low.x) / 2, (high.z - low.z) / 2, 10);
  }
}
