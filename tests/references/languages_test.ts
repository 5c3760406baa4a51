import assert from "node:assert/strict";
import { checkMarked } from "./marked.ts";

Deno.test("Python", () =>
  checkMarked({ save: "Store.save", load: "store.py:load", Store: "store.py:Store" }, {
    "src/shop/__init__.py": "from .store import load as fetch  # => load\nfrom .store import *\n",
    "src/shop/store.py": `class Store:
    def save(self): pass
    def __enter__(self) -> "Store": return self  # => Store
    def close(self):
        self.save()  # => save

def load() -> Store:  # => Store
    """Call save after load."""

class Other:
    def save(self): pass
    def load(self, load=load):  # => load
        load()
        self.save()
`,
    "app/main.py": `import json
import shop.store
from typing import List, Optional
from shop import fetch, Other  # => load
from shop.store import Store as Base  # => Store

class Cached(Base):  # => Store
    def __init__(self, inner: Optional[Base]):  # => Store
        self.inner = inner
        super().save()  # => save

    @property
    def parts(self) -> List["Cached"]: ...

    def flush(self, anything):
        self.inner.save()  # => save
        for part in self.parts:
            part.save()  # => save
        with fetch() as store:  # => load
            store.save()  # => save
        shop.store.load().save()  # => load save
        anything.save()  # => save?
        Other().save()
        json.load(open("x"), load=1)
`,
  }));

Deno.test("Python: a call of another class's constructor is no use of this one", () =>
  checkMarked({ init: "Middle.__init__" }, {
    "errors.py": `import io

class Top(Exception):
    def __init__(self): super().__init__()
class Middle(Top):
    def __init__(self): super().__init__()
class Low(Middle):
    def __init__(self): super().__init__()  # => init
class Lowest(Low):
    def __init__(self): super().__init__()
class Stream(io.BytesIO):
    def __init__(self): super().__init__()
class Mixin:
    def __init__(self): super().__init__()  # => init?
`,
  }));

Deno.test("Python's isinstance, quoted casts and methods named like built-ins", () =>
  checkMarked({ flags: "Request.flags", list: "Request.list", Reply: "Reply" }, {
    "web.py": `from typing import cast
class Request:
    flags = 0
    def list(self) -> list[str]: pass
class Reply:
    flags = 0
def run(one, two):
    if isinstance(one, Request):
        one.flags # => flags
    elif isinstance(one, Reply): # => Reply
        one.flags
    one.flags # => flags?
    if two:
        assert isinstance(two, Request)
        two.flags # => flags
    two.flags # => flags?
    assert isinstance(one, Request), "text"
    one.flags # => flags
    one = two
    one.flags # => flags?
    if isinstance(two, Request) or one:
        two.flags # => flags?
    cast(
        "type[Reply]", one) # => Reply
`,
  }));

Deno.test("Java", () =>
  checkMarked({
    add: "a/src/shop/Cart.java:Cart.add",
    one: "a/src/shop/Cart.java:6",
    OPEN: "State.OPEN",
  }, {
    "a/src/shop/Cart.java": `package shop;
import java.util.*;
public class Cart {
  List<String> add = new ArrayList<>();
  public Cart add() { add.add("x"); return this; } // => add
  public Cart add(int count) {
    return add(); // => add
  }
}`,
    "a/src/shop/State.java": "package shop;\npublic enum State { OPEN, SHUT }",
    "b/src/shop/Cart.java": "package shop;\npublic class Cart { void add() {} }",
    "b/src/shop/Main.java": "package shop;\nclass Main { void go(Cart cart) { cart.add(); } }",
    "a/src/web/Page.java": `package web;
import java.util.List;
import shop.*;
import static shop.State.OPEN; // => OPEN
class Box<T> { T get() { return null; } }
class Page extends Cart {
  void go(List<Cart> carts, Box<Cart> box, Object any, State state) {
    add(1); // => add one
    carts.add(null);
    carts.get(0).add(); // => add
    carts.forEach(cart -> cart.add(2)); // => add one
    box.get().add(); // => add
    var made = new shop.Cart();
    made.add(); // => add
    ((Cart) any).add(); // => add
    Library.find().add(); // => add? one?
    switch (state) { case OPEN: break; } // => OPEN
  }
}`,
  }));

Deno.test("Java's overloads are told apart by their arguments, and Kotlin's uses are kept", () =>
  checkMarked({ own: "p/Sub.java:3", put: "put" }, {
    "p/Base.java": "package p;\nclass Base { void put(Base other) {} }",
    "p/Sub.java": `package p;
class Sub extends Base {
  void put(String text) {}
  void put(int count) {}
  void go() {
    put("a"); // => own put
    put(this); // => put own?
    put(unknown()); // => put own?
  }
}`,
    "p/More.kt":
      "fun Sub.put(flag: Boolean) {}\nfun go(sub: Sub) {\n  sub.put(true) // => own? put?\n}\n",
  }));

Deno.test("Go", () =>
  checkMarked({ Close: "Pool.Close", New: "pool.go:New", Size: "Pool.Size" }, {
    "go.mod": "module example.com/shop\n",
    "db/pool.go": `package db
type Pool struct { Size int }
type Closer interface { Close() }
func New() (*Pool, error) {
	return &Pool{Size: 1}, nil // => Size
}`,
    "db/close.go": `package db
func (p *Pool) Close() {
	p.Size = 0 // => Size
	New() // => New
}`,
    "main.go": `package main
import (
	"errors"
	"os"
	store "example.com/shop/db"
)
type App struct { *store.Pool }
func main(app App, file *os.File, closer store.Closer, all []store.Pool) {
	pool, err := store.New() // => New
	pool.Close() // => Close
	app.Close() // => Close
	for _, one := range all { one.Close() } // => Close
	closer.Close() // => Close?
	file.Close()
	errors.New("Close")
}`,
  }));

Deno.test("Go's named slices, embedded fields, build tags and standard library", () =>
  checkMarked({ Get: "Pair.Get", Key: "Pair.Key", limit: "a.go:limit" }, {
    "go.mod": "module example.com/shop\n",
    "a.go": "//go:build small\npackage shop\nconst limit = 1\n",
    "b.go": "//go:build !small\npackage shop\nconst limit = 2\n",
    "pair.go": `package shop
import ("net/http"; "net/http/httptest"; "slices"; "sync/atomic"; "example.org/other")
type Pair struct { Key string }
type Pairs []Pair
type Outer struct { Pair }
func (p Pair) Get() {}
func run(all Pairs, outer Outer, r *http.Request, held atomic.Pointer[Pair], o other.Box) {
	for _, one := range all { one.Get() } // => Get
	all[limit].Get() // => Get limit?
	all = Pairs{{Key: "a"}} // => Key
	outer.Pair.Get() // => Get
	r.URL.Query().Get("a")
	httptest.NewRecorder().Header().Get("a")
	slices.Max(all).Get() // => Get?
	held.Load().Get() // => Get?
	o.Open().Get() // => Get?
}`,
  }));

Deno.test("in Go, a package's name is no use, and an interface is not its method", async () => {
  const project = await checkMarked({ main: "main.go:main" }, {
    "main.go": `package main
type Routes interface {
	Routes() int
}
func main() { main() } // => main
func walk(all Routes) { all.Routes() }`,
  });
  const { references } = await project.json("refs", "Routes");
  assert.deepEqual(references.map(({ column, of }) => [column, of]), [
    [15, "main.go:Routes"],
    [29, "main.go:Routes.Routes"],
  ]);
});

Deno.test("Rust's inline modules, variants, macros and blanket implementations", () =>
  checkMarked({
    new: "Job.new",
    len: "job.rs:Job.len",
    hidden: "sized.rs:Job.len",
    Idle: "State.Idle",
    warn: "log.rs:warn",
    write: "job.rs:write",
    run: "Task.run",
    forward: "T.run",
  }, {
    "Cargo.toml": `[package]\nname = "jobs"\n`,
    "src/lib.rs": "#[macro_use]\nmod log;\nmod job;\npub struct Job;\n",
    "tests/all.rs": "use ::jobs::job::Job;\nfn makes() { Job::new(); } // => new\n",
    "src/sized.rs": "use crate::job::Job;\nimpl Counted for Job { fn len(&self) {} }\n",
    "src/log.rs": "macro_rules! warn { () => {} }\n",
    "src/job.rs": `pub struct Job;
impl Job {
    pub fn new() -> Job { Job }
    pub fn len(&self) {}
}
enum State { Idle, Busy(u8) }
enum Engine { Idle }
trait Task { fn run(&self); }
impl<T: Task> Task for &T { fn run(&self) {} }
fn write<T: Task>(task: T, all: Vec<u8>) {
    task.run(); // => run forward?
    warn!(); // => warn
    write!(out, "text");
    unknown().write();
    unknown().len;
    unknown().len(); // => len? hidden?
    let state = State::Idle; // => Idle
    let engine = Engine::Idle;
    let list = vec![1];
    list.len();
    Vec::<u8>::new().len();
    Box::new(Job).len(); // => len
    write::<T>(task, all); // => write
    all.run(); // => run? forward?
    let job = unsafe { make() };
    job.len(); // => len? hidden?
    let nil = Job::new(); // => new
    nil.len(); // => len
}
mod tests {
    use super::{write, { Job }}; // => write
    fn makes() { Job::new(); } // => new
    mod deeper {
        fn makes() { super::super::Job::new(); } // => new
    }
}`,
  }));

Deno.test("Rust", () =>
  checkMarked({ close: "Pool.close", open: "pool.rs:open", size: "Pool.size" }, {
    "db/Cargo.toml": `[package]\nname = "shop-db"\n`,
    "db/src/lib.rs":
      "mod more;\npub mod pool;\npub use crate::pool::{open as connect, Pool}; // => open\n",
    "db/src/pool.rs": `pub struct Pool { pub size: usize }
impl Pool {
    pub fn new() -> Self {
        Self { size: 0 } // => size
    }
    pub fn count(&self) -> usize {
        self.size // => size
    }
}
pub fn open() -> Result<Pool, ()> { Ok(Pool::new()) }
#[cfg(test)]
mod tests {
    use super::*;
    fn opens() { open(); } // => open
}`,
    "db/src/more.rs": `use super::pool::Pool;
impl Pool {
    pub fn close(&self) {}
}`,
    "app/src/main.rs": `use std::fs::File;
use shop_db::{connect, pool::{self, Pool}}; // => open
fn run(file: File, boxed: Box<Pool>, maybe: Option<&Pool>) {
    let pool = connect()?; // => open
    pool.close(); // => close
    boxed.close(); // => close
    if let Some(one) = maybe { one.close(); } // => close
    Pool::new().close(); // => close
    pool::open(); // => open
    file.close();
    File::open("close");
}`,
  }));

Deno.test("a language without scopes follows files and imports", () =>
  checkMarked({ grow: "buffer.c:grow", reset: "buffer.c:reset", area: "Shape.area" }, {
    "buffer.h": "int grow(int by);\n",
    "buffer.c": `static void reset(void) {}
int grow(int by) {
  reset(); // => reset
  return 0; /* grow */
}`,
    "main.c": `#include "buffer.h"
static void reset(void) {}
int main(void) {
  reset();
  return grow(1); // => grow
}`,
    "shape.rb": `class Shape
  def area; end
  def show
    area # => area
  end
end
def report(thing)
  thing.area # => area?
end`,
    "other.py": "grow(area)\n",
  }));
