def test_products_take_turns_and_are_moved_by_days(world, clipferry):
    schedule = {"start": "2099-01-05 00:00", "per_day": 1, "between": "19:00-19:00"}
    folders = [world.product(name, 2, schedule=schedule) for name in ("fan", "jar")]

    def days(*flags):
        clips = clipferry("check", *folders, *flags, "--json").json["clips"]
        return [clip["publish_at"][8:10] for clip in sorted(clips, key=lambda clip: clip["file"])]

    assert (days(), days("--mix-products")) == (["05", "06", "07", "08"], ["05", "07", "06", "08"])
    assert clipferry("add", *folders, "--mix-products").status == 0
    moved = clipferry("edit", world.tasks[0].batch_id, "--shift-days", "-2", "--json")
    assert (moved.status, moved.json["changed"]) == (0, 4)
    shown = [f"{task.product_name} {task.metadata.publish_at:%d %H}" for task in world.tasks]
    assert shown == ["fan 03 12", "jar 04 12", "fan 05 12", "jar 06 12"]
