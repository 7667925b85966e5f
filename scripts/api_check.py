"""The two steps of scripts/api-check, which has put the old commit into WORK/old."""

import json
import re
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# One package of `cargo metadata`.
Package = dict[str, Any]

PROGRAMS = {"benches", "bins", "examples"}
COMPILED_FENCES = {"", "rust", "no_run", "should_panic"}
ITEM = r"(?:const |async |unsafe )*fn|struct|enum|union|trait|type|const|static"
# The lints whose findings are about nothing but a path.
MISSING = r"(struct|enum|union|trait|function|module|pub_module_level_const|pub_static)_missing"
SEMVER_FOUND_BREAKS = 100


def metadata(root: Path) -> Any:
    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    command.append(f"--manifest-path={root}/Cargo.toml")
    return json.loads(subprocess.check_output(command))


def folder(package: Package) -> Path:
    return Path(package["manifest_path"]).parent


def targets(package: Package, kind: str) -> list[Any]:
    return [target for target in package["targets"] if kind in target["kind"]]


def is_library(package: Package) -> bool:
    is_published = package["publish"] != [] and folder(package).name not in PROGRAMS
    return is_published and bool(targets(package, "lib"))


def exports(source: str, modules: Path) -> Iterator[str]:
    """The paths that a formatted module exports. The files of its modules are in `modules`."""

    def inner(name: str) -> Iterator[str]:
        if inline := re.search(rf"(?ms)^(?:pub )?mod {name} \{{$(.*?)^\}}", source):
            return exports(textwrap.dedent(inline[1]), modules / name)
        file = modules / f"{name}.rs"
        file = file if file.exists() else modules / name / "mod.rs"
        return exports(file.read_text(), modules / name)

    yield from re.findall(rf"(?m)^pub (?:{ITEM}) (\w+)", source)
    for tree in re.findall(r"(?m)^pub use ([^;]*;)", source):
        if glob := re.fullmatch(r"(\w+)::\*;", tree):
            yield from inner(glob[1])
        elif "*" in tree:
            sys.exit(f"error: cannot list what `pub use {tree}` exports in {modules}")
        else:
            yield from re.findall(r"(\w+)(?:::\{\s*self)?\s*[,};]", tree)
    for name in re.findall(r"(?m)^pub mod (\w+)", source):
        yield name
        yield from (f"{name}::{path}" for path in inner(name))


def public_paths(library: Package) -> set[str]:
    [lib] = targets(library, "lib")
    file = Path(lib["src_path"])
    return {f"{lib['name']}::{path}" for path in exports(file.read_text(), file.parent)}


def doctests(library: Package) -> Iterator[str]:
    """Each doctest as a program, wrapped as rustdoc wraps it."""
    for file in sorted(folder(library).glob("src/**/*.rs")):
        source = file.read_text()
        docs = re.findall(r"(?m)^ *//[/!] ?(.*)", source)
        for page in re.findall(r'doc = include_str!\("(.*?)"\)', source):
            docs.append((file.parent / page).read_text())
        for fence, block in re.findall(r"(?ms)^```(.*?)\n(.*?)^```", "\n".join(docs)):
            if not set(fence.split(",")) <= COMPILED_FENCES:
                continue
            code = re.sub(r"(?m)^ *#( |$)", "", block).strip()
            result = (
                "-> Result<(), impl std::fmt::Debug>" if code.endswith("(())") else ""
            )
            yield code if "fn main(" in code else f"fn main() {result} {{\n{code}\n}}"


def write_package(old: Package, today: dict[str, Path], out: Path) -> None:
    """Writes a package whose tests are the code of `old`, and whose libraries are today's."""
    out.mkdir(parents=True)
    name, dependencies = old["name"], list(old["dependencies"])
    lines = ["[package]", f'name = "old-{name}"', f'edition = "{old["edition"]}"']
    lines += ["[lints.rust]", 'warnings = "allow"', "[features]"]
    lines += [f"{feature} = []" for feature in old["features"]]

    sources = {}
    if is_library(old):
        sources["paths"] = out / "paths.rs"
        uses = (
            f"const _: () = {{ use {path}; }};\n" for path in sorted(public_paths(old))
        )
        sources["paths"].write_text("".join(uses))
        for number, code in enumerate(doctests(old)):
            sources[f"doctest-{number}"] = out / f"doctest-{number}.rs"
            sources[f"doctest-{number}"].write_text(code)
        own = {"name": name, "source": None, "features": list(old["features"])}
        dependencies.append({**own, "uses_default_features": True})
    else:
        for lib in targets(old, "lib"):
            lines += [
                "[lib]",
                f'name = "{lib["name"]}"',
                f"path = {quoted(lib['src_path'])}",
            ]
    for target in targets(old, "test" if is_library(old) else "bin"):
        sources[target["name"]] = Path(target["src_path"])
    for test, path in sources.items():
        lines += ["[[test]]", f'name = "old-{test}"', f"path = {quoted(path)}"]

    for used in sorted({dependency["name"] for dependency in dependencies}):
        same = [dependency for dependency in dependencies if dependency["name"] == used]
        lines.append(f"[dependencies.{used}]")
        if same[0]["source"]:
            lines.append(f"version = {quoted(same[0]['req'])}")
        elif used in today:
            lines.append(f"path = {quoted(today[used])}")
        else:
            sys.exit(f"error: the package {used} is gone")
        features = [
            feature for dependency in same for feature in dependency["features"]
        ]
        defaults = any(dependency["uses_default_features"] for dependency in same)
        lines.append(f"features = {json.dumps(features)}")
        lines.append(f"default-features = {json.dumps(defaults)}")
    (out / "Cargo.toml").write_text("\n".join(lines))


def quoted(text: str | Path) -> str:
    return json.dumps(str(text), ensure_ascii=False)


def compile_old_code(packages: list[Package], root: Path) -> None:
    """Checks them as members of today's workspace, so that its built dependencies serve."""
    now = metadata(Path.cwd())
    real, today = Path(now["workspace_root"]), {}
    root.mkdir()
    for package in now["packages"]:
        today[package["name"]] = root / folder(package).relative_to(real)
    for entry in real.iterdir():
        if entry.name not in ("Cargo.toml", "Cargo.lock"):
            (root / entry.name).symlink_to(entry)
    shutil.copy(real / "Cargo.lock", root)
    manifest = (real / "Cargo.toml").read_text()
    manifest = re.sub(r"(?m)^members = \[", 'members = ["generated/*",', manifest)
    (root / "Cargo.toml").write_text(manifest)
    for package in packages:
        write_package(package, today, root / "generated" / package["name"])

    command = ["cargo", "check", "--workspace", "--all-features", "--keep-going"]
    command += ["--test=old-*", f"--manifest-path={root}/Cargo.toml"]
    command.append(f"--target-dir={now['target_directory']}")
    if subprocess.run(command, check=False).returncode:
        sys.exit("error: the old code does not compile against today's libraries")
    print(
        f"the old code of {len(packages)} packages compiles against today's libraries"
    )


def findings(report: str) -> Iterator[tuple[str, str]]:
    """The lint and the text of each failure that cargo-semver-checks printed."""
    section = r"(?ms)^--- failure (\w+):.*?^Failed in:\n((?:  [^\n]*\n)*)"
    for lint, lines in re.findall(section, report):
        yield from ((lint, line.strip()) for line in lines.splitlines() or [""])


def is_refuted(lint: str, finding: str, paths: set[str]) -> bool:
    """Whether the item is only hidden, or its path is among the `paths` that compiled."""
    if lint.endswith("_now_doc_hidden"):
        return True
    # The finding of a constant or a static has its name, and no path.
    item = re.match(r"\w+ ([\w:]+), previously |(\w+) in file ", finding)
    if not item or not re.fullmatch(MISSING, lint):
        return False
    return (
        item[1] in paths
        if item[1]
        else any(path.endswith(f"::{item[2]}") for path in paths)
    )


def check_semver(libraries: list[Package], commit: str) -> None:
    # As a minor release, since a new version number must not excuse a break.
    command = ["cargo", "semver-checks", "--release-type=minor", "--all-features"]
    command += ["--color=never", f"--baseline-rev={commit}"]
    command += [f"--package={library['name']}" for library in libraries]
    ran = subprocess.run(command, check=False, stdout=subprocess.PIPE, text=True)
    found = list(findings(ran.stdout))
    if ran.returncode != (SEMVER_FOUND_BREAKS if found else 0):
        sys.exit(
            f"{ran.stdout}error: cargo-semver-checks gave no verdict that can be read"
        )
    paths = {path for library in libraries for path in public_paths(library)}
    breaks = [
        f"{lint}: {text}" for lint, text in found if not is_refuted(lint, text, paths)
    ]
    print(f"{len(found) - len(breaks)} findings are about paths that still compile")
    if breaks:
        sys.exit("\n  ".join(["error: cargo-semver-checks found breaks:", *breaks]))


def main(step: str, work: str, commit: str, *chosen: str) -> None:
    old = metadata(Path(work, "old"))["packages"]
    libraries = {package["name"]: package for package in old if is_library(package)}
    if unknown := set(chosen) - set(libraries):
        sys.exit(f"error: that commit has no library {', '.join(sorted(unknown))}")
    packages = [libraries[name] for name in sorted(set(chosen) or libraries)]
    if step == "semver":
        check_semver(packages, commit)
    else:
        programs = [package for package in old if folder(package).name in PROGRAMS]
        compile_old_code(
            packages if chosen else packages + programs, Path(work, "today")
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
