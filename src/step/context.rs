//! Suspending and resuming a fit between steps.

use super::{Event, Step, StepState};
use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// A computation that suspends after each step.
pub type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

type Inspector = Box<dyn FnOnce(&dyn StepState)>;

/// A stage's connection to the driver.
pub struct StepContext {
    observer: Box<dyn Fn(Event)>,
    /// If set, the next poll passes it the suspended state and does not resume.
    inspector: Cell<Option<Inspector>>,
}

impl StepContext {
    fn new(observer: impl Fn(Event) + 'static) -> Self {
        Self { observer: Box::new(observer), inspector: Cell::new(None) }
    }

    pub fn emit(&self, event: Event) {
        (self.observer)(event);
    }

    /// Reports `step`, and suspends until the driver asks for the next one. Meanwhile the driver
    /// may inspect `state`.
    pub async fn end_step(&self, step: impl Into<Step>, state: &dyn StepState) {
        self.emit(Event::StepEnded(step.into()));
        let mut has_suspended = false;
        std::future::poll_fn(|_| match self.inspector.take() {
            Some(inspect) => {
                inspect(state);
                Poll::Pending
            }
            None if std::mem::replace(&mut has_suspended, true) => Poll::Ready(()),
            None => Poll::Pending,
        })
        .await;
    }
}

/// Advances a task one step at a time.
pub struct Stepper<T> {
    context: Rc<StepContext>,
    task: Task<'static, T>,
}

impl<T> Stepper<T> {
    /// `observer` receives every event that `task` emits.
    pub fn new(
        observer: impl Fn(Event) + 'static,
        task: impl AsyncFnOnce(&StepContext) -> T + 'static,
    ) -> Self {
        let context = Rc::new(StepContext::new(observer));
        Self { context: Rc::clone(&context), task: Box::pin(async move { task(&context).await }) }
    }

    /// Runs one step, and returns the output if the task has ended. It must not be called again then.
    pub fn step(&mut self) -> Option<T> {
        match self.task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => Some(output),
            Poll::Pending => None,
        }
    }

    /// Applies `read` to the state of a suspended task, without advancing it.
    pub fn inspect<R: 'static>(&mut self, read: impl FnOnce(&dyn StepState) -> R + 'static) -> R {
        let result = Rc::new(Cell::new(None));
        let writer = Rc::clone(&result);
        self.context.inspector.set(Some(Box::new(move |state| writer.set(Some(read(state))))));
        self.step();
        result.take().expect("the task is suspended")
    }
}

/// Runs `task` through all its steps, and discards its events.
pub fn run_to_completion<T>(task: impl AsyncFnOnce(&StepContext) -> T) -> T {
    let context = StepContext::new(|_| {});
    let mut task = std::pin::pin!(task(&context));
    loop {
        if let Poll::Ready(output) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}
