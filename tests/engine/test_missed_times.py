from clipferry.features.queueing.commands import ActOnTasks


def test_clips_that_miss_their_times_keep_their_order_whichever_moves_first(stepped):
    stepped.queue(clips=4, schedule={"start": "2030-01-07 11:00", "every_hours": 2})
    stepped.do(ActOnTasks(action="front", task_ids=[stepped.tasks[index].id for index in (2, 0, 3)]))
    stepped.clock.advance(hours=7.5)
    stepped.finish()
    stepped.assert_each_arrived_once()
    assert [task.metadata.publish_at.hour for task in stepped.tasks] == [12, 14, 16, 18]
