from django.apps import AppConfig


class QuizConfig(AppConfig):
    name = "jevpardy.quiz"

    def ready(self) -> None:
        from live import jobs

        jobs.register("quiz", "jevpardy.quiz.job.run_comparison")
